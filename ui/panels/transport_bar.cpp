#include "ui/panels/transport_bar.hpp"

#include <algorithm>

#include "ui/commands/commands.hpp"
#include "ui/live/live_panels.hpp"
#include "ui/model/wording.hpp"
#include "ui/panels/mask_marks.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

constexpr float timeline_height = 16;

std::optional<Time> seekable_length(const Session& session) {
    const std::optional<Time> duration = session.status.source.duration;
    return session.can_seek() && duration > Time{} ? duration : std::nullopt;
}

void position_text(const Session& session) {
    const PlayerStatus& status = session.status;
    Box box = next_box(scaled(170));
    ImGui::Dummy(box.size());
    if (status.source.live) {
        const bool running = status.transport.playing && !status.finished && !session.camera_is_silent();
        ImGui::GetWindowDrawList()->AddCircleFilled(box.cut_left(scaled(16)).center() - scaled(3, 0), scaled(3.5F),
                                                    running ? color::error : color::muted);
        const char* halted = status.finished ? "Ended" : status.transport.playing ? "No picture" : "Paused";
        draw_text(box, {0, 0.5F}, running ? "Live" : halted);
    } else if (status.source.still) {
        draw_text(box, {0, 0.5F}, "Still picture", color::muted);
    } else {
        // Digits differ in width, so the length keeps to a place that the widest would leave it.
        const std::string position = clock_text(status.position);
        std::string widest = position;
        std::ranges::replace_if(
            widest, [](char letter) { return letter >= '0' && letter <= '9'; }, '4');
        draw_text(box.cut_left(text_size(widest).x + scaled(4)), {0, 0.5F}, position);
        if (status.source.duration) draw_text(box, {0, 0.5F}, "/ " + clock_text(*status.source.duration), color::muted);
    }
}

void speed_menu(Session& session, float width) {
    const auto label = [](double speed) { return number_text(speed) + "×"; };
    const double current = session.status.transport.speed;
    const bool clicked = drop_down("speed", label(current), width);
    tooltip("Speed", "[ and ]");
    menu("speed", clicked, [&] {
        for (const double speed : command::speeds) {
            if (!menu_item(label(speed), {}, speed == current)) continue;
            session.change_transport([speed](Transport& transport) { transport.speed = speed; });
        }
    });
}

void volume_slider(Session& session, float width) {
    const Transport& now = session.status.transport;
    command_button(session, command::mute, now.muted || !session.status.has_sound ? Icon::muted : Icon::sound);
    ImGui::SameLine(0, 0);
    const EnabledIf usable(session.status.has_sound);
    float volume = now.muted || !session.status.has_sound ? 0 : now.volume;
    if (!slider("volume", volume, width)) return;
    session.change_transport([volume](Transport& transport) {
        transport.volume = volume;
        transport.muted = false;
    });
}

}  // namespace

float TransportBar::height(const Session& session) {
    return ImGui::GetFrameHeight() + scaled(12) + (seekable_length(session) ? scaled(timeline_height + 2) : 0);
}

void TransportBar::draw(Session& session) {
    if (const std::optional<Time> length = seekable_length(session)) timeline(session, *length);
    const bool playing = (session.status.transport.playing && !session.status.source.still) || resume_after_scrubbing_;
    command_button(session, command::step_back, Icon::step_back);
    ImGui::SameLine(0, scaled(2));
    command_button(session, command::play, playing ? Icon::pause : Icon::play);
    ImGui::SameLine(0, scaled(2));
    command_button(session, command::step_forward, Icon::step_forward);
    ImGui::SameLine(0, scaled(12));
    position_text(session);
    if (session.status.source.live) return capture_buttons(session);
    if (session.status.source.still) return;

    const float speed_width = scaled(76);
    const float volume_width = scaled(76);
    align_right(4 * ImGui::GetFrameHeight() + speed_width + volume_width + 2 * scaled(2) + 2 * scaled(10));
    command_button(session, command::mark_in, Icon::mark_in);
    ImGui::SameLine(0, scaled(2));
    command_button(session, command::mark_out, Icon::mark_out);
    ImGui::SameLine(0, scaled(2));
    command_button(session, command::loop, Icon::loop);
    ImGui::SameLine(0, scaled(10));
    speed_menu(session, speed_width);
    ImGui::SameLine(0, scaled(10));
    volume_slider(session, volume_width);
}

void TransportBar::timeline(Session& session, Time duration) {
    const Box box = Box::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, scaled(timeline_height)});
    touch_area("timeline", box);
    const Box track = Box::around(box.center(), {box.width() - scaled(14), scaled(4)});
    const double pointed = std::clamp((ImGui::GetMousePos().x - track.min.x) / track.width(), 0.0F, 1.0F);
    const Time pointed_time = std::chrono::duration_cast<Time>(duration * pointed);
    scrub(session, pointed_time);

    const auto x_of = [&](Time time) {
        return std::round(track.min.x + track.width() * std::clamp(1.0 * time.count() / duration.count(), 0.0, 1.0));
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Transport& transport = session.status.transport;
    const float position = x_of(ImGui::IsItemActive() ? pointed_time : session.status.position);
    list.AddRectFilled(track.min, track.max, color::control_hovered, scaled(2));
    list.AddRectFilled(track.min, {position, track.max.y}, color::accent, scaled(2));
    if (transport.in > Time{} || transport.out) {
        const Box marked{ImVec2(x_of(transport.in), box.min.y + scaled(1)),
                         ImVec2(x_of(transport.out.value_or(duration)), box.max.y - scaled(1))};
        list.AddRectFilled(marked.min, marked.max, color::faded(color::warning, 44));
        for (const float x : {marked.min.x, marked.max.x}) {
            list.AddRectFilled({x - scaled(1), marked.min.y}, {x + scaled(1), marked.max.y}, color::warning);
        }
    }
    draw_mask_marks(session, track, x_of);
    list.AddCircleFilled({position, box.center().y}, scaled(6), color::text, 20);

    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        const float x = std::clamp<float>(x_of(pointed_time), box.min.x + scaled(24), box.max.x - scaled(24));
        floating_badge({x, box.min.y - scaled(10)}, clock_text(pointed_time));
    }
    ImGui::SetCursorScreenPos({box.min.x, box.max.y + scaled(2)});
}

void TransportBar::scrub(Session& session, Time time) {
    const auto set_playing = [&](bool playing) {
        session.change_transport([playing](Transport& transport) { transport.playing = playing; });
    };
    if (ImGui::IsItemActivated()) {
        resume_after_scrubbing_ = session.status.transport.playing;
        set_playing(false);
    }
    if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::IsMousePosValid() && time != scrubbed_to_)) {
        session.player.seek(scrubbed_to_ = time);
    }
    if (!ImGui::IsItemActive() && std::exchange(resume_after_scrubbing_, false)) set_playing(true);
}

}  // namespace filterdeck
