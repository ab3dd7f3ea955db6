#include "ui/chain/chain_panel.hpp"

#include <algorithm>

#include "ui/chain/filter_card.hpp"
#include "ui/commands/commands.hpp"
#include "ui/live/live_panels.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

void width_grip(Session& session, Box panel) {
    touch_area("panel width", Box(panel).cut_left(scaled(6)));
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (!ImGui::IsItemActive() || !ImGui::IsMousePosValid()) return;
    const float width = (panel.max.x - ImGui::GetMousePos().x) / gui().scale;
    session.settings.panel_width = std::max(static_cast<int>(width) + 3, Settings::least_panel_width);
}

void empty_chain_hint() {
    Box box = Box::at(ImGui::GetCursorScreenPos() + scaled(0, 48), {ImGui::GetContentRegionAvail().x, scaled(72)});
    draw_text(box.cut_top(scaled(26)), {0.5F, 0}, "No filters yet");
    const UseFont font(gui().small_font);
    draw_text(box.cut_top(scaled(19)), {0.5F, 0}, "Press A to add one, 1 to 9 for a preset,", color::muted);
    draw_text(box, {0.5F, 0}, "or Ctrl+V to paste a kernel.", color::muted);
}

}  // namespace

void ChainPanel::draw(Session& session, Box box) {
    Box rest = box;
    pane("chain heading", rest.cut_top(ImGui::GetFrameHeight() + scaled(12)), scaled(10, 6), color::panel,
         [&] { heading_row(session); });
    pane("chain", rest, {}, color::panel, [&] {
        width_grip(session, rest);
        const Box plot = rest.cut_bottom(scaled(68));
        ImGui::GetWindowDrawList()->AddRectFilled(plot.min, {plot.max.x, plot.min.y + 1}, color::backdrop);
        cost_plot(session, {plot.min + scaled(10, 8), plot.max - scaled(10, 6)});
        rest.cut_left(scaled(6));
        ImGui::SetCursorScreenPos(rest.min);
        ImGui::BeginChild("cards", rest.size());
        cards(session);
        ImGui::EndChild();
    });
}

void ChainPanel::heading_row(Session& session) {
    ImGui::AlignTextToFramePadding();
    heading("Chain");
    const float add_width = scaled(92);
    align_right(2 * ImGui::GetFrameHeight() + scaled(10) + add_width);
    command_button(session, command::undo, Icon::undo);
    ImGui::SameLine(0, scaled(2));
    command_button(session, command::redo, Icon::redo);
    ImGui::SameLine(0, scaled(8));
    picker_.draw(session, add_width);
}

void ChainPanel::cards(Session& session) {
    Document& document = session.document;
    std::erase_if(kernel_editors_, [&](const auto& entry) { return !document.index_of(entry.first); });

    // The scroll bar comes and goes within the right margin, so that the cards keep their width.
    const float scroll_bar = ImGui::GetWindowWidth() - ImGui::GetContentRegionAvail().x;
    const RightMargin margin(scaled(20) - scroll_bar);
    camera_card(session);
    if (document.cards().empty()) empty_chain_hint();
    ImGui::Indent(scaled(14));
    ImGui::Dummy({0, scaled(1)});
    std::vector<Box> boxes;
    std::optional<int> dragged;
    bool found_new = false;  // The first card that is new comes into view.
    int newest_id = newest_id_;
    for (int index = 0; index < std::ssize(document.cards()); ++index) {
        const int id = document.cards()[index].id;
        if (id > newest_id_ && !std::exchange(found_new, true)) ImGui::SetScrollHereY(0.1F);
        newest_id = std::max(newest_id, id);
        const DrawnCard drawn = filter_card(session, index, kernel_editors_[id]);
        boxes.push_back(drawn.box);
        if (drawn.dragged) dragged = index;
        ImGui::Dummy({0, drawn.box.max.y + scaled(8) - ImGui::GetCursorScreenPos().y});
    }
    ImGui::Unindent(scaled(14));
    newest_id_ = newest_id;

    if (dragged) {
        aim_move(*dragged, boxes);
    } else if (const std::optional<Move> move = std::exchange(move_, std::nullopt)) {
        document.move(move->from, move->to);
    }
}

void ChainPanel::aim_move(int from, const std::vector<Box>& boxes) {
    const float y = ImGui::GetMousePos().y;
    const int gap = static_cast<int>(std::ranges::count_if(boxes, [y](Box box) { return box.center().y < y; }));
    move_ = Move{from, gap > from ? gap - 1 : gap};

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(boxes[from].min, boxes[from].max, color::faded(color::panel, 150), scaled(7));
    const float line = gap < std::ssize(boxes) ? std::max(boxes[gap].min.y - scaled(4), ImGui::GetWindowPos().y + 1)
                                               : boxes.back().max.y + scaled(4);
    list.AddRectFilled({boxes[0].min.x, line - scaled(1)}, {boxes[0].max.x, line + scaled(1)}, color::accent);

    const Box window = Box::at(ImGui::GetWindowPos(), ImGui::GetWindowSize()).grown(-scaled(12));
    const float beyond = y - std::clamp(y, window.min.y, window.max.y);
    if (beyond == 0 || !ImGui::IsMousePosValid()) return;
    ImGui::SetScrollY(ImGui::GetScrollY() +
                      std::round(std::copysign(scaled(600), beyond) * std::min(ImGui::GetIO().DeltaTime, 0.05F)));
    redraw_in(1.0 / 60);
}

}  // namespace filterdeck
