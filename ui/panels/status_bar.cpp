#include <fmt/core.h>

#include "ui/model/files.hpp"
#include "ui/model/wording.hpp"
#include "ui/panels/panels.hpp"
#include "ui/session.hpp"
#include "ui/widgets/controls.hpp"

namespace filterdeck {
namespace {

/// Takes its room from the right of `line`. A figure that changes keeps to `least_width`, so that nothing jumps.
void figure(Box& line, const std::string& words, std::string_view help, float least_width = 0,
            ImU32 color = color::muted) {
    const Box box = line.cut_right(std::max(std::ceil(text_size(words).x), least_width));
    ImGui::SetCursorScreenPos(box.min);
    ImGui::Dummy(box.size());
    draw_text(box, {1, 0.5F}, words, color);
    tooltip(help);
    line.cut_right(scaled(14));
}

void path_figure(Box& line, const Session& session) {
    const std::string fallback = session.host.fallback_reason();
    const std::string words = fmt::format("{} · {}", session.backend.is_gpu() ? "CUDA" : "CPU", session.display.path());
    std::string help = fmt::format("{}\n{}", session.backend.description(), session.display.reason());
    if (!fallback.empty()) help += "\nNo GPU is used: " + fallback;
    figure(line, words, help, 0, session.display.path() == "copy" ? color::warning : color::text);
    gui().landmarks.note("path", words);
}

void rate_figures(Box& line, const Session& session) {
    const PlayerStatus& status = session.status;
    if (!status.transport.playing || status.finished || session.camera_is_silent() || session.meter.frames() < 2)
        return;
    figure(line, fmt::format("{:.1f} fps", session.meter.recent_rate()), "Frames that reach the screen", scaled(50));
    figure(line, cost_text(1000 * session.meter.recent_delay_milliseconds()) + " delay",
           "From a frame's arrival until it is on the screen", scaled(80));
    if (status.dropped > 0) figure(line, fmt::format("{} dropped", status.dropped), "Frames skipped to keep up");
}

void live_figures(Box& line, const Session& session) {
    if (const auto& camera = session.cameras.playing; camera && camera->damaged > 0) {
        figure(line, fmt::format("{} damaged", camera->damaged), "Frames from the camera that could not be read");
    }
    if (const LiveDesk::Line& sending = session.live.virtual_camera) {
        figure(line, "Virtual camera on", sending.status.name, 0, color::success);
        gui().landmarks.note("sending to", sending.status.name);
    }
    if (const LiveDesk::Line& recording = session.live.recording) {
        const LiveStatus& status = recording.status;
        const std::string dropped = status.dropped > 0 ? fmt::format(", {} dropped", status.dropped) : "";
        figure(line, "Recording" + dropped, status.name, 0, color::error);
        gui().landmarks.note("recorded frames", std::to_string(status.frames));
    }
}

void export_progress(Box& line, ExportJob& job) {
    redraw_in(0.25);
    const Box cancel = line.cut_right(scaled(46));
    if (touch_area("cancel export", cancel)) job.cancel();
    draw_text(cancel, {1, 0.5F}, "Cancel", ImGui::IsItemHovered() ? color::text : color::accent);
    if (const std::optional<double> fraction = job.fraction()) {
        const Box track = Box::around(line.cut_right(scaled(100)).center(), scaled(92, 4));
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(track.min, track.max, color::control_hovered, scaled(2));
        list.AddRectFilled(track.min, track.min + track.size() * ImVec2(*fraction, 1), color::accent, scaled(2));
    }
    line.cut_right(scaled(4));
    const std::optional<Time> left = job.time_left();
    figure(line, left ? fmt::format("Exporting, {} left", clock_text(*left, false)) : "Exporting", job.name(), 0,
           color::text);
}

void source_text(Box line, const Session& session) {
    const PlayerStatus& status = session.status;
    if (!status.opening.empty()) {
        draw_text(line, {0, 0.5F}, fitted("Opening " + short_name(status.opening) + "…", line.width()));
        return;
    }
    if (status.input.empty()) return;
    std::string facts = size_text(status.source.size);
    const Size result = session.picture.filtered.view.size();
    if (result.width > 0 && result != status.source.size) facts += " → " + size_text(result);
    if (status.source.frame_rate > 0) facts += "  ·  " + number_text(status.source.frame_rate, 4) + " fps";
    if (status.source.decoder == "nvdec") facts += "  ·  NVDEC";
    if (status.source.decoder == "cudacodec") facts += "  ·  cudacodec";
    const std::string name = fitted(short_name(status.source.name), std::min(line.width(), scaled(280)));
    draw_text(line.cut_left(text_size(name).x + scaled(14)), {0, 0.5F}, name);
    if (line.width() > scaled(40)) draw_text(line, {0, 0.5F}, fitted(facts, line.width()), color::muted);
}

}  // namespace

void status_bar(Session& session) {
    const UseFont font(gui().small_font);
    Box line = Box::at(ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail());
    path_figure(line, session);
    if (session.export_job) export_progress(line, *session.export_job);
    rate_figures(line, session);
    live_figures(line, session);
    source_text(line, session);
}

}  // namespace filterdeck
