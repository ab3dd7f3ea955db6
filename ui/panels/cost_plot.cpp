#include <algorithm>

#include "ui/model/wording.hpp"
#include "ui/panels/panels.hpp"
#include "ui/session.hpp"
#include "ui/widgets/text.hpp"

namespace filterdeck {

void cost_plot(const Session& session, Box box) {
    const UseFont font(gui().small_font);
    ImGui::SetCursorScreenPos(box.min);
    ImGui::Dummy(box.size());
    tooltip("The time that each recent frame took, from its upload to its last filter",
            "Amber frames took longer than the source leaves for one");

    const Box title = box.cut_top(scaled(18));
    draw_text(title, {0, 0}, "Frame time", color::muted);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(box.min, box.max, color::field, scaled(4));
    if (session.costs.empty()) return;
    draw_text(title, {1, 0}, cost_text(1000 * session.costs.back()));

    const double rate = session.status.source.frame_rate * session.status.transport.speed;
    const float tallest = std::max(std::ranges::max(session.costs), 0.001F);
    Box bars = box.grown(-scaled(4));
    for (auto cost = session.costs.rbegin(); cost != session.costs.rend() && bars.width() >= scaled(3); ++cost) {
        const Box bar = bars.cut_right(scaled(3));
        const float height = std::max(std::round(bar.height() * *cost / tallest), 1.0F);
        list.AddRectFilled({bar.min.x + 1, bar.max.y - height}, bar.max,
                           *cost * rate > 1000 ? color::warning : color::accent_fill);
    }
}

}  // namespace filterdeck
