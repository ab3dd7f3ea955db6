#include <fmt/core.h>

#include <algorithm>

#include "ui/live/live_panels.hpp"
#include "ui/model/wording.hpp"
#include "ui/session.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

std::string rate_text(double rate) {
    return number_text(rate, 4) + " fps";
}

/// Waking a camera to ask for its modes takes a moment, so the last list shows meanwhile.
void refresh_list(Session& session) {
    CameraView& cameras = session.cameras;
    if (ImGui::IsWindowAppearing() && !cameras.listing.valid()) {
        cameras.listing = std::async(std::launch::async, &Host::list_cameras, &session.host);
    }
    if (!cameras.listing.valid()) return;
    redraw_in(0.05);
    if (cameras.listing.wait_for(Time{}) != std::future_status::ready) return;
    session.attempt([&] { cameras.listed = cameras.listing.get(); });
}

void size_items(Session& session, const CameraDevice& device) {
    const std::optional<CameraStatus>& playing = session.cameras.playing;
    const bool plays = playing && playing->device.input == device.input;
    for (const Size size : sizes_of(device.modes)) {
        const bool current = plays && playing->mode.size == size;
        const CameraMode mode = current ? playing->mode : choose_mode(device.modes, {.size = size}, device.input);
        if (!menu_item(size_text(size), rate_and_format(mode), current) || current) continue;
        session.defer([&session, input = device.input, mode] { session.open_camera(input, mode); });
    }
}

/// Each list offers what goes with the choices before it.
template <class Value, class Word>
void mode_list(Session& session, const char* name, float width, ModeWish wish, std::optional<Value> ModeWish::*part,
               const std::vector<Value>& values, Value current, Word word) {
    const CameraDevice& device = session.cameras.playing->device;
    menu(name, drop_down(name, word(current), width), [&] {
        for (const Value& value : values) {
            if (!menu_item(word(value), {}, value == current) || value == current) continue;
            wish.*part = value;
            session.status.camera->set_mode(choose_mode(device.modes, wish, device.input));
        }
    });
}

void mode_rows(Session& session) {
    const auto& modes = session.cameras.playing->device.modes;
    const auto [format, size, rate] = session.cameras.playing->mode;
    form_label("Size");
    mode_list(session, "size", 0, {}, &ModeWish::size, sizes_of(modes), size, size_text);
    form_label("Rate");
    const ModeWish sized{.size = size};
    const float half = std::floor((line_width() - ImGui::GetStyle().ItemSpacing.x) / 2);
    mode_list(session, "rate", half, sized, &ModeWish::frame_rate, rates_of(modes, sized), rate, rate_text);
    ImGui::SameLine();
    mode_list(session, "format", 0, sized, &ModeWish::format, formats_of(modes, sized), format, format_text);
}

int edit_range(const CameraControl& control) {
    const double span = std::max(1.0 * control.maximum - control.minimum, 1.0);
    float share = (1.0 * control.value - control.minimum) / span;
    const bool moved = slider("slider", share, -scaled(48));
    ImGui::SameLine();
    const Box box = next_box();
    ImGui::Dummy(box.size());
    draw_text(box, {1, 0.5F}, std::to_string(control.value), color::muted);
    if (!moved) return control.value;
    return std::min<double>(control.minimum + std::round(share * span / control.step) * control.step, control.maximum);
}

int edit_menu(const CameraControl& control) {
    int chosen = control.value;
    const auto current = std::ranges::find(control.choices, chosen, &std::pair<int, std::string>::first);
    menu("choices", drop_down("value", current == control.choices.end() ? "" : current->second), [&] {
        for (const auto& [value, label] : control.choices) {
            if (menu_item(label, {}, value == control.value)) chosen = value;
        }
    });
    return chosen;
}

void control_row(Camera& camera, const CameraControl& control) {
    const Scope scope(control.label, static_cast<int>(control.id));
    const EnabledIf usable(control.active);
    const bool reset = form_label(control.label, control.name, "Right-click to reset.");
    int value = control.value;
    if (control.kind != CameraControl::Kind::flag) {
        value = control.kind == CameraControl::Kind::range ? edit_range(control) : edit_menu(control);
    } else if (bool on = value != 0; toggle("value", on)) {
        value = on ? 1 : 0;
    }
    if (reset) value = control.default_value;
    if (value != control.value) camera.set_control(control.id, value);
}

void camera_title(Session& session) {
    const CameraStatus& camera = *session.cameras.playing;
    bool& expanded = session.cameras.card_expanded;
    Box box = next_box(-ImGui::GetFrameHeight());
    if (touch_area("title", box)) expanded = !expanded;
    tooltip(camera.device.name, "Its mode and controls");
    draw_icon(expanded ? Icon::expanded : Icon::collapsed, box.cut_left(scaled(18)).center() - scaled(4, 0),
              color::muted);
    if (!expanded) {
        const UseFont font(gui().small_font);
        const std::string mode = size_text(camera.mode.size) + " · " + rate_and_format(camera.mode);
        draw_text(box.cut_right(text_size(mode).x + scaled(6)), {0, 0.5F}, mode, color::muted);
    }
    {
        const UseFont font(gui().strong_font);
        draw_text(box, {0, 0.5F}, fitted("Camera", box.width()));
    }
    ImGui::SameLine(0, 0);
    command_button(session, command::mirror, Icon::mirror);
}

}  // namespace

std::string rate_and_format(const CameraMode& mode) {
    return rate_text(mode.frame_rate) + " · " + format_text(mode.format);
}

void camera_items(Session& session) {
    refresh_list(session);
    int shown = 0;
    for (const CameraDevice& device : session.cameras.listed.value_or(std::vector<CameraDevice>{})) {
        if (session.live.virtual_camera.status.name == "/dev/video" + device.input.substr(device.input.find(':') + 1))
            continue;
        const Scope scope("camera", shown++);
        if (!device.modes.empty()) {
            submenu(device.name.c_str(), [&] { size_items(session, device); });
        } else if (menu_item(device.name, "unavailable")) {
            session.notices.post(Tone::warning, device.name + ": " + device.problem);
        }
    }
    if (shown == 0)
        menu_item(session.cameras.listed ? "No camera is connected" : "Looking for cameras…", {}, false, false);
}

void camera_card(Session& session) {
    if (!session.cameras.playing) return;
    const Scope scope("camera");
    ImGui::Indent(scaled(14));
    ImGui::Dummy({0, scaled(1)});
    const Box plate = card_plate([&] {
        camera_title(session);
        if (!session.cameras.card_expanded) return;
        mode_rows(session);
        for (const CameraControl& control : session.cameras.playing->controls) {
            control_row(*session.status.camera, control);
        }
    });
    ImGui::SetCursorScreenPos({ImGui::GetCursorScreenPos().x, plate.max.y + scaled(7)});
    ImGui::Unindent(scaled(14));
}

}  // namespace filterdeck
