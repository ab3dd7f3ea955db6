#include "ui/faces/face_tool.hpp"

#include <fmt/core.h>

#include "core/playback/shown_faces.hpp"
#include "ui/commands/commands.hpp"
#include "ui/widgets/controls.hpp"

namespace filterdeck {
namespace {

bool is_clear(const Session& session, const Face& face) {
    return std::ranges::any_of(session.document.cards(), [&](const Card& card) {
        return card.filter.mask.faces && leaves_clear(card.filter, face);
    });
}

Box face_on_screen(const Face& face, const Placement& placement) {
    return placement.box_of(intersect(face.area.pixels(), Rect::of(placement.size)));
}

/// The smallest, so that one in front of another can be reached.
const Face* face_under_mouse(const std::vector<Face>& faces, const Placement& placement) {
    const Face* found = nullptr;
    for (const Face& face : faces) {
        if (!face_on_screen(face, placement).contains(ImGui::GetMousePos())) continue;
        if (found == nullptr || face.area.area() < found->area.area()) found = &face;
    }
    return found;
}

void toggle_face(Session& session, const Face& face) {
    const bool clear = !is_clear(session, face);
    for (Card& card : session.document.cards()) {
        if (card.filter.mask.faces) set_clear(card.filter, face, clear);
    }
}

void outline_faces(Session& session, const std::vector<Face>& faces, const Placement& placement, Box area) {
    const Face* pointed = ImGui::IsItemHovered() ? face_under_mouse(faces, placement) : nullptr;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    int number = 0;
    for (const Face& face : faces) {
        const Box box = face_on_screen(face, placement);
        const ImU32 ink = is_clear(session, face) ? color::warning : color::success;
        list.AddRect(box.min, box.max, color::rgb(0x000000, 130), scaled(3), 0, scaled(4));
        list.AddRect(box.min, box.max, &face == pointed ? color::text : ink, scaled(3), 0, scaled(2));
        gui().landmarks.note(fmt::format("face {}", ++number), box);
    }
    const auto clear = std::ranges::count_if(faces, [&](const Face& face) { return is_clear(session, face); });
    const std::string count =
        faces.empty() ? "No face is found here" : fmt::format("{} covered, {} clear", number - clear, clear);
    gui().landmarks.note("faces", count);
    const char* hint = pointed != nullptr && is_clear(session, *pointed) ? "Click to cover this face"
                                                                         : "Click a face to leave it clear";
    draw_badge(area, {0.5F, 1}, faces.empty() ? count : count + ". " + hint);
    if (pointed == nullptr) return;

    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    // A drag that starts on a face only moves the picture.
    const bool still = ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < scaled(4) * scaled(4);
    if (ImGui::IsItemDeactivated() && still) toggle_face(session, *pointed);
}

}  // namespace

bool has_faces(const Session& session) {
    return std::ranges::any_of(session.document.cards(), [](const Card& card) { return card.filter.mask.faces; });
}

void show_faces(Session& session, const Placement& placement, Box area) {
    if (session.view.tool == Tool::faces && !has_faces(session)) session.view.tool = Tool::none;
    const std::shared_ptr<const ShownFaces>& faces = session.picture.faces;
    if (!faces || session.shows_original()) return;
    if (!faces->trouble.empty()) {
        draw_badge(area, {0.5F, 1}, "Faces cannot be found, so the whole picture is covered", color::error);
    } else if (session.view.tool == Tool::faces) {
        outline_faces(session, faces->all, placement, area);
    }
}

void face_rows(Session& session, Filter& filter) {
    if (const auto& faces = session.picture.faces; faces && !faces->trouble.empty()) {
        wrapped_text(faces->trouble + ". Switch Faces off and on to try again.", color::error);
        gui().landmarks.note("face trouble", faces->trouble);
        return;
    }
    const bool choosing = session.view.tool == Tool::faces;
    form_label("Leave clear", "Faces that this filter does not cover.");
    if (button("Choose", button_width("Choose"), choosing ? color::accent_fill : color::control))
        session.view.toggle(Tool::faces);
    command_tooltip(command::faces);
    if (filter.mask.clear_faces.empty()) return;
    ImGui::SameLine();
    if (button("Cover all")) filter.mask.clear_faces.clear();
    tooltip("Cover the chosen faces again");
}

}  // namespace filterdeck
