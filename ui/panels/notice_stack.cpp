#include <algorithm>

#include "ui/panels/panels.hpp"
#include "ui/session.hpp"
#include "ui/widgets/controls.hpp"

namespace filterdeck {
namespace {

constexpr ImU32 tone_colors[] = {color::success, color::warning, color::error};
constexpr double tone_seconds[] = {3, 8, 12};

/// Takes its room from the bottom of `area`. True when clicked.
bool draw_notice(Box& area, Tone tone, const std::string& message) {
    const ImVec2 padding = scaled(14, 9);
    const float dot_room = scaled(16);
    const float wrap = std::min(area.width(), scaled(620)) - 2 * padding.x - dot_room;
    const ImVec2 size = ImGui::CalcTextSize(message.c_str(), nullptr, false, wrap) + padding * 2 + ImVec2(dot_room, 0);
    Box box = Box::around(area.cut_bottom(size.y).center(), size);
    box = Box::at({std::floor(box.min.x), std::floor(box.min.y)}, size);
    area.cut_bottom(scaled(6));

    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled(box.min, box.max, color::popup, scaled(7));
    list.AddRect(box.min, box.max, color::control_hovered, scaled(7));
    list.AddCircleFilled(box.min + padding + ImVec2(scaled(3), ImGui::GetFontSize() / 2), scaled(4),
                         tone_colors[static_cast<int>(tone)]);
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), box.min + padding + ImVec2(dot_room, 0), color::text,
                 message.c_str(), nullptr, wrap);
    return box.contains(ImGui::GetMousePos()) && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

}  // namespace

void notice_stack(Session& session, Box area) {
    area = area.grown(-scaled(16));
    if (const std::string& error = session.status.chain_error; !error.empty()) {
        draw_notice(area, Tone::error, error);
        gui().landmarks.note("chain error", error);
    }
    if (const std::optional<CameraStatus>& camera = session.cameras.playing) {
        // Nothing tells of a stall but the time that passes.
        if (session.status.transport.playing) redraw_in(0.5);
        if (!camera->trouble.empty()) draw_notice(area, Tone::warning, camera->trouble + ". Waiting for it…");
        gui().landmarks.note("camera trouble", camera->trouble);
    }
    const double now = ImGui::GetTime();
    std::vector<Notice>& notices = session.notices.list();
    std::erase_if(notices, [now](const Notice& notice) { return notice.shown_until && *notice.shown_until <= now; });
    std::string all;
    for (auto notice = notices.rbegin(); notice != notices.rend(); ++notice) {
        if (!notice->shown_until) notice->shown_until = now + tone_seconds[static_cast<int>(notice->tone)];
        if (draw_notice(area, notice->tone, notice->message)) notice->shown_until = now;
        redraw_in(*notice->shown_until - now);
        all += notice->message + ' ';
    }
    gui().landmarks.note("notices", all);
}

}  // namespace filterdeck
