#include "ui/workspace.hpp"

#include <algorithm>

#include "ui/code/code_panels.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

constexpr float least_viewer_width = 600;

float draw_menu_bar(Session& session) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, scaled(8, 7));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, scaled(10, 7));
    const float height = ImGui::GetFrameHeight();
    if (ImGui::BeginMainMenuBar()) {
        menu_bar(session);
        ImGui::EndMainMenuBar();
    }
    ImGui::PopStyleVar(2);
    return height;
}

}  // namespace

void Workspace::draw(Session& session) {
    const bool bare = session.window.full_screen();
    Box picture{{}, ImGui::GetIO().DisplaySize};
    if (!bare) picture = draw_panels(session, picture);
    pane("viewer", picture, {}, 0, [&] { viewer_.draw(session, picture, bare ? 0 : scaled(12)); });
    dialogs_.draw(session);
    notice_stack(session, picture);
}

Box Workspace::draw_panels(Session& session, Box rest) {
    // The backdrop shows through a gap of one pixel as the line between two panes.
    rest.cut_top(draw_menu_bar(session) + 1);
    pane("status", rest.cut_bottom(scaled(26)), scaled(12, 0), color::panel, [&] { status_bar(session); });
    rest.cut_bottom(1);

    const float widest = std::max(rest.width() - scaled(least_viewer_width), scaled(Settings::least_panel_width));
    chain_.draw(session, rest.cut_right(std::min(scaled(session.settings.panel_width), widest)));
    rest.cut_right(1);
    pane("view", rest.cut_top(ImGui::GetFrameHeight() + scaled(12)), scaled(10, 6), color::panel,
         [&] { view_bar(session); });
    pane("transport", rest.cut_bottom(TransportBar::height(session)), scaled(10, 6), color::panel,
         [&] { transport_.draw(session); });
    code_pane(session, rest);
    return rest;
}

}  // namespace filterdeck
