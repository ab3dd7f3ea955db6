#include "app/commands/live_render.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "app/commands/progress_line.hpp"
#include "app/commands/report.hpp"
#include "app/commands/watched_export.hpp"
#include "app/media/camera/cameras.hpp"
#include "app/media/faces/export_faces.hpp"
#include "app/media/ffmpeg.hpp"
#include "app/media/live/live_outputs.hpp"
#include "core/error.hpp"
#include "core/playback/playhead.hpp"

namespace filterdeck {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds refresh = ProgressLine::refresh;

class LiveRender {
public:
    LiveRender(Backend& backend, const ExportSettings& settings, bool microphone)
        : settings_(settings),
          side_inputs_(make_side_inputs(backend, source_options())),
          pipeline_(backend, side_inputs_.get(), 1) {
        Media media{open_source(settings.input, backend, source_options())};
        camera_ = camera_of(*media.source);
        info_ = media.source->info();
        if (needs_faces(settings.chain)) faces_.emplace(backend, settings, info_.still);
        // Whatever is wrong with the chain shows before any file is made.
        const LiveRequest request{settings.output, filtered_shape(info_.size, settings.chain), info_.frame_rate,
                                  microphone};
        output_ = start_live_output(request, settings, [this] { wake(); });
        extras_.packing = output_->wait_until_open();

        playhead_.emplace(std::move(media), [this] { wake(); });
        playhead_->apply({.loop = false});
        if (settings.from > Time{}) playhead_->seek(settings.from);
    }

    /// What has been recorded is made whole, whatever ends it.
    ExportResult run() {
        const Clock::time_point began = Clock::now();
        ExportResult result{.decoder = info_.decoder};
        try {
            while (!was_interrupted() && !output_->status().ended && step()) watch();
            result.damage = trouble_;
        } catch (const Error& error) {
            if (!has_begun_) throw;
            result.damage = error.what();
        }
        const double elapsed = seconds(Clock::now() - began);
        const long late = playhead_->dropped();
        playhead_.reset();
        line_.clear();

        const LiveStatus end = output_->finish();
        result.progress = {end.frames, end.dropped + late, elapsed};
        result.cancelled = end.frames == 0 && !end.failure;
        result.notes = end.notes;
        if (camera_) result.count_losses(camera_->status());
        if (faces_) faces_->report(result);
        if (end.failure) std::rethrow_exception(end.failure);
        return result;
    }

private:
    SourceOptions source_options() const {
        SourceOptions options = settings_.source;
        options.waits_for_camera = true;
        return options;
    }

    void wake() { news_.push_newest(true); }
    void wait(Clock::time_point until) { news_.pop_until(until); }

    /// False at the input's end. A still has none.
    bool step() {
        if (std::optional<Frame> frame = playhead_->advance(refresh)) {
            if (info_.live && frame->time < settings_.from) return true;
            if (faces_) mark_faces(*frame);
            pipeline_.submit(*frame, settings_.chain, extras_);
            output_->take(pipeline_.collect().packed);
            has_begun_ = true;
            return true;
        }
        if (playhead_->finished() && !info_.still) return false;
        wait(std::min(Clock::now() + refresh, playhead_->deadline().value_or(Clock::time_point::max())));
        return true;
    }

    void mark_faces(Frame& frame) {
        const bool was_well = faces_->trouble().empty();
        faces_->mark(frame);
        if (!was_well || faces_->trouble().empty()) return;
        line_.clear();
        say(faces_->trouble() + "; the whole picture is covered");
    }

    void watch() {
        if (Clock::now() < next_watch_) return;
        next_watch_ = Clock::now() + refresh;
        if (camera_) follow_camera(camera_->status());
        if (!on_terminal_) return;
        const LiveStatus now = output_->status();
        const long dropped = now.dropped + playhead_->dropped() + (camera_ ? camera_->status().dropped : 0);
        const auto whole = static_cast<long>(seconds(now.length));
        const std::string words = fmt::format("{}  {}:{:02}, {} frames, {} dropped; Ctrl-C ends it", one_line(now.name),
                                              whole / 60, whole % 60, now.frames, dropped);
        line_.show(words, 0, 0);
    }

    void follow_camera(const CameraStatus& camera) {
        if (camera.lost && !has_begun_) throw Error(camera.trouble);
        if (on_terminal_ && std::exchange(mode_, camera.mode) != camera.mode) {
            line_.clear();
            say(camera.device.name + ": " + mode_text(camera.mode));
        }
        if (std::exchange(trouble_, camera.trouble) == camera.trouble) return;
        line_.clear();
        say(trouble_.empty() ? fmt::format("{} is back, as {}", camera.device.name, camera.device.input)
                             : trouble_ + "; waiting for it");
    }

    const ExportSettings& settings_;
    const bool on_terminal_ = isatty(STDERR_FILENO) != 0;
    ProgressLine line_;
    Channel<bool> news_{1};
    std::unique_ptr<SideInputs> side_inputs_;
    Pipeline pipeline_;
    std::optional<ExportFaces> faces_;
    Extras extras_;
    SourceInfo info_;
    std::shared_ptr<Camera> camera_;
    std::unique_ptr<LiveOutput> output_;
    std::optional<Playhead> playhead_;
    bool has_begun_ = false;
    CameraMode mode_;
    std::string trouble_;
    Clock::time_point next_watch_;
};

}  // namespace

ExportResult run_live_render(Backend& backend, const ExportSettings& settings, bool microphone) {
    check_settings(settings);
    catch_interrupts();
    return LiveRender(backend, settings, microphone).run();
}

}  // namespace filterdeck
