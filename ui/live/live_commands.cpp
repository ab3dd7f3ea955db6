#include <fmt/core.h>

#include "core/text/scan.hpp"
#include "core/text/text_file.hpp"
#include "ui/live/live_panels.hpp"
#include "ui/model/files.hpp"
#include "ui/model/wording.hpp"
#include "ui/session.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

/// The desktop's folder for `kind`, VIDEOS or PICTURES, if it has one; else the working folder.
std::string user_folder(const std::string& kind) {
    const std::string list = config_folder() + "/user-dirs.dirs";
    const std::string text = file_exists(list) ? read_text_file(list) : "";
    for (const std::string_view line : split(text, "\n")) {
        const std::vector<std::string_view> parts = split(line, "\"");
        if (parts.size() != 2 || parts[0] != "XDG_" + kind + "_DIR=") continue;
        std::string folder(parts[1]);
        replace_all(folder, "$HOME", resolve_path("~/", {}));
        replace_all(folder, "//", "/");
        if (file_exists(folder)) return folder.ends_with('/') ? folder : folder + "/";
    }
    return folder_of({});
}

/// Nothing asks for a name, since the moment would pass.
std::string name_in(const std::string& kind, const std::string& extension) {
    return dated_name(user_folder(kind) + "filterdeck", extension);
}

LiveDesk::Line start_line(Session& session, const std::string& output, bool microphone = false) {
    const SourceInfo& source = session.status.source;
    const Chain chain = session.document.chain();
    const LiveRequest request{output, filtered_shape(source.size, chain), source.frame_rate, microphone};
    return {session.host.start_live(request, session.status.input, chain, GlWindow::wake)};
}

void toggle_recording(Session& session) {
    LiveDesk& live = session.live;
    if (live.recording) return live.recording.output->stop();
    live.recording = start_line(session, name_in("VIDEOS", ".mp4"), live.microphone);
    session.change_transport([](Transport& transport) { transport.playing = true; });
}

void toggle_virtual_camera(Session& session) {
    LiveDesk::Line& line = session.live.virtual_camera;
    if (line) return line.output->stop();
    line = start_line(session, {});
}

bool has_source(const Session& session) {
    return !session.status.input.empty();
}

void follow_camera(Session& session) {
    std::optional<CameraStatus>& playing = session.cameras.playing;
    const bool was_troubled = playing && !playing->trouble.empty();
    const std::string name = playing ? playing->device.name : "";
    playing = session.status.camera ? std::optional(session.status.camera->status()) : std::nullopt;
    if (!playing) return;
    session.status.dropped += playing->dropped;
    if (was_troubled && playing->trouble.empty() && playing->device.name == name) {
        session.notices.post(Tone::done, name + " is back");
    }
}

void record_button(Session& session, float width) {
    const LiveDesk::Line& recording = session.live.recording;
    Box box = next_box(width);
    const bool clicked = touch_area("record", box);
    draw_plate(box, recording ? color::recording : color::control);
    tooltip(recording ? "End the recording" : "Record", describe(command::record.shortcut));
    const ImVec2 mark = box.cut_left(scaled(28)).center() + scaled(2, 0);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (recording) {
        list.AddRectFilled(mark - scaled(4, 4), mark + scaled(4, 4), color::text, scaled(1));
    } else {
        list.AddCircleFilled(mark, scaled(5), color::error, 20);
    }
    draw_text(box, {0, 0.5F}, recording ? clock_text(recording.status.length, false) : "Record");
    if (clicked) session.defer([&session] { toggle_recording(session); });
}

}  // namespace

namespace command {

const Command record{"Record",
                     {'R'},
                     toggle_recording,
                     [](const Session& session) { return session.status.source.live || session.live.recording; },
                     [](const Session& session) { return static_cast<bool>(session.live.recording); }};
const Command snapshot{
    "Take a snapshot",
    {'C'},
    [](Session& session) { session.live.snapshot = start_line(session, name_in("PICTURES", ".png")); },
    [](const Session& session) { return has_source(session) && !session.live.snapshot; }};
const Command microphone{"Include the microphone",
                         {},
                         [](Session& session) { session.live.microphone = !session.live.microphone; },
                         [](const Session& session) { return !session.live.recording; },
                         [](const Session& session) { return session.live.microphone; }};
const Command virtual_camera{
    "Send to a virtual camera", {'V'}, toggle_virtual_camera, has_source, [](const Session& session) {
        return static_cast<bool>(session.live.virtual_camera);
    }};
const Command mirror{"Mirror the preview",
                     {.key = 'M', .shift = true},
                     [](Session& session) { session.view.mirror_camera = !session.view.mirror_camera; },
                     [](const Session& session) { return session.cameras.playing.has_value(); },
                     [](const Session& session) { return session.view.mirror_camera; }};

constexpr const Command* capturing_rows[] = {&record, &microphone, &snapshot, nullptr, &virtual_camera, &mirror};
const Commands capturing = capturing_rows;

}  // namespace command

void follow_live(Session& session) {
    follow_camera(session);
    session.live.follow(session.notices);
    // The picture would freeze while the microphone went on listening.
    if (session.live.recording && session.status.source.live && !session.status.transport.playing) {
        session.change_transport([](Transport& transport) { transport.playing = true; });
        session.notices.post(Tone::warning, "A recording cannot be paused; R ends it");
    }
}

void capture_buttons(Session& session) {
    constexpr std::string_view label = "Virtual camera";
    const float record_width = scaled(88);
    const float label_width = std::ceil(text_size(label).x) + scaled(8);
    align_right(label_width + scaled(28 + 20) + 2 * ImGui::GetFrameHeight() + scaled(2 + 8) + record_width);
    const Box box = next_box(label_width);
    ImGui::Dummy(box.size());
    draw_text(box, {0, 0.5F}, label, session.live.virtual_camera ? color::text : color::muted);
    ImGui::SameLine(0, 0);
    if (bool on = static_cast<bool>(session.live.virtual_camera); toggle("virtual camera", on)) {
        session.defer([&session] { toggle_virtual_camera(session); });
    }
    command_tooltip(command::virtual_camera);
    ImGui::SameLine(0, scaled(20));
    command_button(session, command::snapshot, Icon::snapshot);
    ImGui::SameLine(0, scaled(2));
    command_button(session, command::microphone, Icon::microphone);
    ImGui::SameLine(0, scaled(8));
    record_button(session, record_width);
}

}  // namespace filterdeck
