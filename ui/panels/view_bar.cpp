#include <fmt/core.h>

#include "ui/commands/commands.hpp"
#include "ui/grid/grid_panels.hpp"
#include "ui/panels/panels.hpp"
#include "ui/session.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

constexpr std::string_view comparisons[] = {"Result", "Wipe", "Side by side", "Difference"};

void gain_menu(View& view) {
    const auto label = [](float gain) { return fmt::format("×{}", gain); };
    const bool clicked = drop_down("gain", label(view.difference_gain), scaled(58), 0);
    tooltip("Strengthens the difference");
    menu("gain", clicked, [&] {
        for (const float gain : {1.0F, 4.0F, 16.0F, 64.0F}) {
            if (menu_item(label(gain), {}, gain == view.difference_gain)) view.difference_gain = gain;
        }
    });
}

}  // namespace

void view_bar(Session& session) {
    View& view = session.view;
    int chosen = static_cast<int>(view.compare);
    if (segments(comparisons, chosen)) view.compare = static_cast<Compare>(chosen);
    ImGui::SameLine();
    command_button(session, command::pin, Icon::pin);
    if (view.compare == Compare::difference) {
        ImGui::SameLine();
        gain_menu(view);
    }
    all_sources_button(session);

    const float zoom_width = scaled(80);
    align_right(zoom_width + 4 * (ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x));
    command_button(session, command::handles, Icon::handles);
    ImGui::SameLine();
    command_button(session, command::probe, Icon::probe);
    ImGui::SameLine();
    command_button(session, command::histogram, Icon::histogram);
    ImGui::SameLine();
    const bool clicked = drop_down("zoom", fmt::format("{:.0f}%", 100 * view.shown_zoom), zoom_width);
    tooltip("Zoom", "Mouse wheel on the picture");
    menu("zoom", clicked, [&] { command_items(session, command::zooming); });
    ImGui::SameLine();
    command_button(session, command::full_screen, Icon::full_screen);
}

}  // namespace filterdeck
