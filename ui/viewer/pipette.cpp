#include "ui/viewer/pipette.hpp"

#include <algorithm>

#include "core/playback/probe.hpp"
#include "core/text/color_text.hpp"
#include "ui/model/preview.hpp"
#include "ui/widgets/text.hpp"

namespace filterdeck {
namespace {

/// The mean of a few pixels, since one alone is noisy.
Rgb color_around(Point pixel, ImageView picture, PictureReader& reader) {
    const Rect area = intersect({pixel.x - 2, pixel.y - 2, 5, 5}, Rect::of(picture.size()));
    const Image patch = reader.read(picture.part(area));
    Rgb mean;
    for (int index = 0; index < area.width * area.height; ++index) {
        const PixelBytes bytes = pixel_of(patch.view, {index % area.width, index / area.width});
        const auto level = [&](int channel) { return static_cast<float>(bytes[channel]); };
        mean = mix(mean, {level(0), level(1), level(2)}, 1.0F / static_cast<float>(index + 1));
    }
    return quantize(mean);
}

/// Whether a picture is from before a filter. The first few after the tool is chosen may not be.
bool stops_before(const Chain& shown, int index) {
    return index < std::ssize(shown) && std::all_of(shown.begin() + index, shown.end(), std::mem_fn(&Filter::bypassed));
}

}  // namespace

void use_pipette(Session& session, const Placement& placement, Box area) {
    const std::optional<int> index = picking_filter(session.document, session.view);
    if (!index || !stops_before(session.picture.look->chain, *index)) return;
    gui().landmarks.note("pipette", "ready");
    draw_badge(area, {0.5F, 1}, "Click the colour to pick");
    const ImVec2 mouse = ImGui::GetMousePos();
    if (!ImGui::IsItemHovered() || !placement.visible_box().contains(mouse)) return;

    const Rgb under = color_around(placement.pixel_at(mouse), session.shown_image().view, session.display.reader());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircle(mouse, scaled(22), color::text, 40, scaled(12));
    list.AddCircle(mouse, scaled(22), ImColor(under.r / 255, under.g / 255, under.b / 255), 40, scaled(9));
    floating_badge(mouse - scaled(0, 32), format_color({under}));

    // A drag pans, as it does with no tool.
    const bool dragged = ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > scaled(4) * scaled(4);
    if (!ImGui::IsItemDeactivated() || dragged) return;
    Filter& filter = session.document.cards()[*index].filter;
    filter[pickable_color(filter)->name] = Rgba{under};
    session.view.tool = Tool::none;
}

}  // namespace filterdeck
