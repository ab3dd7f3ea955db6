#include "ui/viewer/viewer.hpp"

#include <algorithm>

#include "ui/faces/face_tool.hpp"
#include "ui/grid/grid.hpp"
#include "ui/grid/grid_panels.hpp"
#include "ui/live/plate_capture.hpp"
#include "ui/model/preview.hpp"
#include "ui/viewer/inspectors.hpp"
#include "ui/viewer/pipette.hpp"
#include "ui/widgets/controls.hpp"

namespace filterdeck {
namespace {

void draw_wipe(float x, Box picture) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({x - scaled(2), picture.min.y}, {x + scaled(2), picture.max.y}, color::rgb(0x000000, 70));
    list.AddRectFilled({x - scaled(1), picture.min.y}, {x + scaled(1), picture.max.y}, color::text);
    const ImVec2 knob(x, std::round(picture.center().y));
    list.AddCircleFilled(knob, scaled(14), color::rgb(0x000000, 70), 28);
    list.AddCircleFilled(knob, scaled(13), color::text, 28);
    list.AddTriangleFilled(knob + scaled(-8, 0), knob + scaled(-3, -4), knob + scaled(-3, 4), color::panel);
    list.AddTriangleFilled(knob + scaled(8, 0), knob + scaled(3, 4), knob + scaled(3, -4), color::panel);
    gui().landmarks.note("wipe", Box::around(knob, scaled(26, 26)));
}

void label(Box picture, float side, std::string_view words) {
    draw_badge(picture.grown(-scaled(8)), {side, 0}, words);
}

}  // namespace

void Viewer::draw(Session& session, Box box, float margin) {
    layers_.clear();
    wipe_x_.reset();
    if (session.grid.shown()) {
        draw_grid(session, box, layers_);
        if (session.plate_capture) session.plate_capture->draw_countdown(box);
        return;
    }
    if (!session.picture.filtered) {
        const PlayerStatus& status = session.status;
        const std::string words = status.failure.empty() ? "Waiting for a picture…" : status.failure;
        if (status.chain_error.empty()) draw_text(box, {0.5F, 0.5F}, fitted(words, box.width()), color::muted);
        return;
    }
    const Placement placement = lay_out(session, box, margin);
    for (PictureLayer& layer : layers_) layer.mirrored = session.shows_mirrored();
    gui().landmarks.note("picture", placement.place);
    follow_mouse(session, placement, box);
    overlay(session, placement, box);
}

/// Gives the place of the picture that the tools work on.
Placement Viewer::lay_out(Session& session, Box box, float margin) {
    View& view = session.view;
    const Picture& picture = session.picture;
    const Compare compare = picture.reference && !session.shows_original() ? view.compare : Compare::off;
    Box other_pane = box;
    if (compare == Compare::side_by_side) other_pane = box.cut_left(std::floor(box.width() / 2));
    const Placement main = place_picture(view, box, session.filtered.size(), margin);
    const auto other = [&] { return place_like(main, other_pane, session.reference.size()); };
    const std::string before = picture.reference && !picture.look->reference->empty() ? "A" : "Original";
    const std::string after = before == "A" ? "B" : "Filtered";

    if (session.shows_original()) {
        show(session, session.reference, picture.reference, other(), box);
        label(other().visible_box(), 0, before);
        return other();
    }
    if (compare == Compare::difference) {
        layers_.push_back({&session.filtered, main.place, box, &session.reference, view.difference_gain});
        label(main.visible_box(), 0, "Difference from " + (before == "A" ? before : "the original"));
        return main;
    }
    if (compare == Compare::wipe) {
        const Box visible = main.visible_box();
        wipe_x_ = std::round(visible.min.x + view.wipe * visible.width());
        show(session, session.reference, picture.reference, other(), box.cut_left(*wipe_x_ - box.min.x));
    } else if (compare == Compare::side_by_side) {
        show(session, session.reference, picture.reference, other(), {other_pane.min, other_pane.max - scaled(2, 0)});
        gui().landmarks.note("reference", other().place);
    }
    show(session, session.filtered, picture.filtered, main, box);
    if (compare == Compare::off) return main;
    label((wipe_x_ ? main : other()).visible_box(), 0, before);
    label(main.visible_box(), wipe_x_ ? 1 : 0, after);
    return main;
}

void Viewer::show(Session& session, const PictureTexture& texture, const Image& image, const Placement& placement,
                  Box clip) {
    layers_.push_back({&texture, placement.place, clip});
    if (!session.shows_mirrored()) draw_pixel_values(image.view, placement, clip, session.display.reader());
}

void Viewer::follow_mouse(Session& session, const Placement& placement, Box box) {
    View& view = session.view;
    const ImGuiIO& io = ImGui::GetIO();
    touch_area("viewer", box);
    if (!ImGui::IsMousePosValid() || !(ImGui::IsItemHovered() || ImGui::IsItemActive())) return;

    const std::optional<int> handled = session.shows_original() ? std::nullopt : handled_filter(session.document, view);
    const bool on_wipe = wipe_x_ && std::abs(io.MousePos.x - *wipe_x_) <= scaled(14);
    if (on_wipe) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActivated()) {
        dragging_ = on_wipe                                                  ? Dragging::wipe
                    : handled && handles_.grab(session, *handled, placement) ? Dragging::handles
                                                                             : Dragging::picture;
    }
    const auto dragging = [&](Dragging what) { return ImGui::IsItemActive() && dragging_ == what; };
    if (dragging(Dragging::wipe)) {
        const Box visible = placement.visible_box();
        view.wipe = std::clamp((io.MousePos.x - visible.min.x) / visible.width(), 0.0F, 1.0F);
    } else if (dragging(Dragging::handles) && handled) {
        handles_.drag(session, *handled, placement);
    } else if ((dragging(Dragging::picture) && !ImGui::IsItemActivated()) ||
               ImGui::IsMouseDragging(ImGuiMouseButton_Middle)) {
        view.center -= io.MouseDelta / placement.place.size();
    }

    // Beside the reference, the mouse stands for the same spot of the main picture.
    const ImVec2 spot = io.MousePos + ImVec2(io.MousePos.x < placement.pane.min.x ? placement.pane.width() : 0, 0);
    if (io.MouseWheel != 0) zoom_about(view, placement, io.MouseWheel, spot);
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && dragging(Dragging::picture)) {
        view.center = (spot - placement.place.min) / placement.place.size();
        view.zoom = view.zoom ? std::nullopt : std::optional(1.0F);
    }
}

void Viewer::overlay(Session& session, const Placement& placement, Box box) {
    const View& view = session.view;
    const bool pointing = ImGui::IsItemHovered() && placement.visible_box().contains(ImGui::GetMousePos());
    const Box area = box.grown(-scaled(20));
    show_faces(session, placement, area);
    if (wipe_x_) draw_wipe(*wipe_x_, placement.visible_box());
    if (!session.shows_original()) {
        if (const std::optional<int> index = handled_filter(session.document, view)) {
            Handles::draw(session, *index, placement);
        }
        const std::string caption = preview_caption(session.document, view);
        if (!caption.empty()) draw_badge(area, {0.5F, 0}, caption, color::warning);
    }
    if (view.histogram) {
        const Image& image = session.shown_image();
        if (counted_.lock() != image.owner) histogram_ = session.display.reader().histogram(image.view);
        counted_ = image.owner;
        draw_histogram(histogram_, area);
    }
    use_pipette(session, placement, area);
    if (session.plate_capture) session.plate_capture->draw_countdown(placement.visible_box());
    if (view.tool != Tool::probe) return;
    if (pointing) {
        draw_probe(session, placement, area);
    } else {
        draw_badge(area, {0, 1}, "Point at a pixel to probe it");
    }
}

}  // namespace filterdeck
