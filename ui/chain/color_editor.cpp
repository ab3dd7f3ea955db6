#include "ui/chain/color_editor.hpp"

#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

bool swatch_button(const Rgba* shown) {
    const Box box = next_box(ImGui::GetFrameHeight());
    const bool clicked = touch_area("swatch", box);
    const auto fill = [](Rgb rgb) { return ImGui::GetColorU32({rgb.r / 255, rgb.g / 255, rgb.b / 255, 1}); };
    draw_plate(box, shown != nullptr ? fill(shown->color) : color::field);
    ImGui::GetWindowDrawList()->AddRect(box.min, box.max, color::control_hovered, ImGui::GetStyle().FrameRounding);
    return clicked;
}

void color_palette(Value& value) {
    Rgba chosen = std::holds_alternative<Rgba>(value) ? std::get<Rgba>(value) : Rgba{{0, 177, 64}};
    float units[] = {chosen.color.r / 255, chosen.color.g / 255, chosen.color.b / 255};
    ImGui::SetNextItemWidth(scaled(200));
    if (ImGui::ColorPicker3("##palette", units, ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview)) {
        chosen.color = quantize(Rgb{255 * units[0], 255 * units[1], 255 * units[2]});
        value = chosen;
    }
    landmark("palette");
}

}  // namespace

void color_swatch(Value& value) {
    menu("palette", swatch_button(std::get_if<Rgba>(&value)), [&] { color_palette(value); });
}

void pipette_button(Session& session, int card_id) {
    const bool lit =
        session.view.tool == Tool::pick_color && session.document.selected() == session.document.index_of(card_id);
    icon_button("pick", Icon::pipette, lit);
    // On the press, which also selects the card.
    if (ImGui::IsItemActivated()) session.view.tool = lit ? Tool::none : Tool::pick_color;
    tooltip("Pick the colour on the picture");
}

}  // namespace filterdeck
