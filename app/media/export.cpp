#include "app/media/export.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "app/media/camera/cameras.hpp"
#include "app/media/faces/export_faces.hpp"
#include "app/media/file_sinks.hpp"
#include "app/media/file_source.hpp"
#include "app/media/input_facts.hpp"
#include "app/media/sink_thread.hpp"
#include "core/error.hpp"
#include "core/pipeline/capture.hpp"
#include "core/plan/mask.hpp"
#include "core/plan/planner.hpp"

namespace filterdeck {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr Time test_card_length = 5s;
constexpr double frame_rate_of_a_still = 25;

}  // namespace

void check_settings(const ExportSettings& settings) {
    if (settings.to && *settings.to <= settings.from) throw UsageError("--to must be later than --from");
    if (!settings.encoder.empty()) find_video_encoder(settings.encoder);
}

std::vector<std::filesystem::path> files_read_by(const ExportSettings& settings) {
    std::vector<std::filesystem::path> files = files_of(settings.input == "-" ? "/dev/stdin" : settings.input);
    for (const std::string_view picture : named_pictures(settings.chain)) {
        if (!names_input(picture)) continue;
        const std::vector<std::filesystem::path> more = files_of(std::string(picture));
        files.insert(files.end(), more.begin(), more.end());
    }
    return files;
}

/// The state of one call of run().
class Export::Run {
public:
    explicit Run(Export& owner) : owner_(owner), settings_(owner.settings_) {
        check_output();
        settings_.source.real_time = false;
        settings_.source.stop = &owner.cancelled_;
        settings_.source.cpu_is_free = !format_ || format_->is("y4m");
        if (kind_of(settings_.input) == InputKind::test_card && !settings_.to && !settings_.frames) {
            settings_.to = settings_.from + test_card_length;
        }
        source_ = open_source(settings_.input, owner.backend_, settings_.source);
        file_ = dynamic_cast<FileSource*>(source_.get());
        info_ = source_->info();
        side_inputs_ = settings_.side_inputs;
        if (!side_inputs_) side_inputs_ = make_side_inputs(owner.backend_, settings_.source);
        if (needs_faces(settings_.chain))
            faces_.emplace(*source_, owner.backend_, settings_, format_ && format_->is_still());
    }

    ExportResult operator()() {
        const Frame first = first_frame();
        if (format_) open_sink(first);
        filter_all(first);
        // What cannot be had again is kept.
        const bool recording = info_.live || (kind_of(settings_.input) == InputKind::url && !info_.duration);
        result_.cancelled = owner_.cancelled_ && !recording;
        if (sink_ && !result_.cancelled) {
            sink_->finish(cut_);
            if (staged_) staged_->commit();
        }
        if (file_ && cut_ && result_.damage.empty()) result_.damage = file_->damage_before(*cut_);
        for (const Filter& filter : settings_.chain) {
            if (!filter.bypassed && !is_in_range(filter.mask, first.time, reached_ - first.time))
                result_.notes.push_back(
                    fmt::format("{} changed nothing: no frame lies between its from and to", filter.type->name));
        }
        if (faces_) faces_->report(result_);
        publish();
        result_.progress = owner_.progress();
        if (const std::shared_ptr<Camera> camera = camera_of(*source_)) result_.count_losses(camera->status());
        result_.decoder = source_->info().decoder;
        return result_;
    }

private:
    /// Refuses what can be refused before any work is done.
    void check_output() {
        check_settings(settings_);
        if (settings_.output == "null") return;
        format_ = &output_format(settings_.output);
        if (settings_.output != "-") {
            staged_.emplace(settings_.output, settings_.overwrite, files_read_by(settings_));
        } else if (isatty(STDOUT_FILENO) != 0) {
            throw Error("cannot write video to standard output: it is a terminal, so pipe it into a program");
        }
    }

    Source& frames() { return faces_ ? faces_->source() : *source_; }

    Frame first_frame() {
        if (info_.seekable && settings_.from > Time{}) frames().seek(settings_.from);
        Time end{};
        while (std::optional<Frame> frame = frames().read()) {
            end = frame->time + frame->duration;
            if (info_.still || end > settings_.from) return *frame;
        }
        throw UsageError(fmt::format("--from is past the end of {}, at {:.2f} s", info_.name, seconds(end)));
    }

    void open_sink(const Frame& first) {
        const Plan plan = plan_chain(first, settings_.chain, side_inputs_.get());
        const ImageShape& picture = plan.images[plan.result];
        const bool hdr = first.color.transfer != Transfer::sdr;
        EncoderSpec spec{.output = staged_ ? settings_.output : "standard output",
                         .format = format_,
                         .encoder = settings_.encoder,
                         .quality = settings_.quality,
                         .size = picture.size,
                         .transparent = picture.layout == Layout::rgba,
                         .frame_rate = info_.still ? frame_rate_of_a_still : info_.frame_rate,
                         .color_space = file_ ? file_->color_space() : ColorSpace{},
                         .one_picture = info_.still};
        if (describe(first.format).yuv) spec.matrix = hdr ? YuvMatrix::bt709 : first.color.matrix;

        Notes& notes = result_.notes;
        if (hdr) notes.push_back(info_.name + " is HDR: the export is tone-mapped to 8-bit SDR");
        if (const std::string parts = file_ ? describe_private_parts(file_->reader().demuxer()) : ""; !parts.empty()) {
            notes.push_back("left out, as they could show what the filters hide: " + parts);
        }
        std::unique_ptr<Sink> sink = format_->is_still() ? open_stills(spec) : open_video(spec, first);
        extras_.packing = sink->packing();
        sink_.emplace(std::move(sink));
    }

    std::unique_ptr<Sink> open_stills(const EncoderSpec& spec) {
        if (!staged_->is_sequence()) {
            if (!info_.still && settings_.frames != 1) {
                result_.notes.push_back(spec.output + " holds one frame: a name with %04d in it gets them all");
            }
            settings_.frames = 1;
        }
        return open_still_sink(spec, *staged_, result_.notes);
    }

    std::unique_ptr<Sink> open_video(const EncoderSpec& spec, const Frame& first) {
        // A first frame of the usual length is kept whole, so that a constant rate stays constant.
        const bool whole = info_.still || settings_.from - first.time < time_of_frame(1, spec.frame_rate);
        Excerpt excerpt{whole ? std::min(first.time, settings_.from) : settings_.from};
        if (settings_.to) excerpt.end = std::max(*settings_.to, first.time + 1ms);
        if (settings_.frames) excerpt.likely_length = time_of_frame(*settings_.frames, spec.frame_rate);
        const std::string url = staged_ ? "file:" + staged_->next_file().string() : "pipe:1";
        return open_video_sink(spec, url, file_ ? &file_->reader() : nullptr, excerpt, result_.notes);
    }

    void filter_all(const Frame& first) {
        Capture capture(frames());
        constexpr int slots = 3;  // One frame uploads, one is filtered and one downloads.
        Pipeline pipeline(owner_.backend_, side_inputs_.get(), slots);
        long submitted = 0;
        for (std::optional<Frame> frame = first; frame; frame = next_frame(capture)) {
            if (frame->size != first.size && sink_ && !std::exchange(size_changed_, true)) {
                result_.notes.push_back(
                    fmt::format("the size of {} changes at {:.2f} s: the export keeps the first size", info_.name,
                                seconds(frame->time)));
            }
            if (extras_.packing) frame->color.keep_yuv = extras_.packing->color.keep_yuv = can_stay_yuv(*frame);
            if (faces_) faces_->mark(*frame);
            pipeline.submit(*frame, settings_.chain, extras_);
            if (pipeline.full() || info_.live) deliver(pipeline.collect());
            dropped_ = capture.dropped();
            if (++submitted == settings_.frames || owner_.cancelled_) {
                cut_ = std::min(frame->time + frame->duration, settings_.to.value_or(Time::max()));
                break;
            }
        }
        while (!pipeline.empty()) deliver(pipeline.collect());
    }

    /// A trip through RGB clips the values outside its range, which an export without filters has no need to lose.
    bool can_stay_yuv(const Frame& frame) const {
        const Packing& packing = *extras_.packing;
        const auto is_opaque_yuv = [](PixelFormat format) {
            return describe(format).yuv && !describe(format).has_alpha;
        };
        return std::ranges::all_of(settings_.chain, &Filter::bypassed) && is_opaque_yuv(frame.format) &&
               is_opaque_yuv(packing.format) && frame.color.transfer == Transfer::sdr &&
               frame.color.matrix == packing.color.matrix && frame.upright_size() == packing.size;
    }

    /// Nothing at the end of the source or of the part asked for.
    std::optional<Frame> next_frame(Capture& capture) {
        std::optional<Frame> frame;
        try {
            frame = capture.next();
        } catch (const FaceError&) {
            throw;
        } catch (const Error& error) {
            result_.damage = error.what();
        }
        // Containers round their times, by up to half a millisecond.
        if (frame && (!settings_.to || frame->time + 500us < *settings_.to)) return frame;
        cut_ = settings_.to;
        return std::nullopt;
    }

    void deliver(Filtered filtered) {
        if (sink_) sink_->write(std::move(filtered.packed));
        ++frames_;
        reached_ = filtered.source.time + filtered.source.duration;
        publish();
    }

    void publish() {
        ExportProgress progress{frames_, dropped_, seconds(Clock::now() - began_)};
        const Time end = std::min(settings_.to.value_or(Time::max()), info_.duration.value_or(Time::max()));
        const double by_time =
            end > settings_.from ? seconds(reached_ - settings_.from) / seconds(end - settings_.from) : 0;
        const double by_count =
            settings_.frames ? static_cast<double>(frames_) / static_cast<double>(*settings_.frames) : 0;
        if (end != Time::max() || settings_.frames)
            progress.fraction = std::clamp(std::max(by_time, by_count), 0.0, 1.0);
        const std::lock_guard lock(owner_.mutex_);
        owner_.progress_ = progress;
    }

    Export& owner_;
    ExportSettings settings_;
    Clock::time_point began_ = Clock::now();
    const OutputFormat* format_ = nullptr;  ///< Null if nothing is written.
    std::optional<StagedOutput> staged_;
    std::unique_ptr<Source> source_;
    FileSource* file_ = nullptr;
    SourceInfo info_;
    std::shared_ptr<SideInputs> side_inputs_;
    std::optional<ExportFaces> faces_;
    std::optional<SinkThread> sink_;
    Extras extras_;
    ExportResult result_;
    long frames_ = 0;
    long dropped_ = 0;
    Time reached_{};
    std::optional<Time> cut_;  ///< Where it was ended before the source's own end.
    bool size_changed_ = false;
};

void ExportResult::count_losses(const CameraStatus& camera) {
    progress.dropped += camera.dropped;
    damaged_frames = camera.damaged;
    if (camera.damaged > 0) notes.push_back(fmt::format("damaged frames were skipped: {}", camera.damaged));
}

Export::Export(Backend& backend, ExportSettings settings) : backend_(backend), settings_(std::move(settings)) {}

ExportResult Export::run() {
    try {
        return Run(*this)();
    } catch (const Error&) {
        if (!cancelled_) throw;
        return {.cancelled = true};
    }
}

ExportProgress Export::progress() const {
    const std::lock_guard lock(mutex_);
    return progress_;
}

}  // namespace filterdeck
