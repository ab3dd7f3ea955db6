#include "app/commands/render.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "app/commands/backend_choice.hpp"
#include "app/commands/batch.hpp"
#include "app/commands/chosen_code_runtime.hpp"
#include "app/commands/live_render.hpp"
#include "app/commands/progress_line.hpp"
#include "app/commands/report.hpp"
#include "app/commands/watched_export.hpp"
#include "app/media/faces/yunet_finder.hpp"
#include "app/media/live/live_outputs.hpp"
#include "app/media/paths.hpp"
#include "core/error.hpp"
#include "core/faces/faces.hpp"

namespace filterdeck {
namespace {

using Clock = std::chrono::steady_clock;

/// What the exports of one command add up to.
struct Totals {
    Stats stats{};
    double seconds = 0;
    long whole = 0;
    long failed = 0;  ///< Damaged inputs too, of which a part is written.
    long skipped = 0;

    void add(const ExportResult& result) {
        if (!result.cancelled) ++(result.damage.empty() ? whole : failed);
        if (!result.decoder.empty()) stats.decoder = result.decoder;
        stats.frames += result.progress.frames;
        stats.dropped += result.progress.dropped;
        if (result.damaged_frames) stats.more["damaged"] += static_cast<double>(*result.damaged_frames);
        if (result.faces) stats.more["faces"] += static_cast<double>(*result.faces);
    }

    std::string failures() const { return failed > 0 ? fmt::format(", {} failed", failed) : ""; }
};

bool on_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

std::string frames_text(long frames) {
    return fmt::format("{} frame{}", frames, frames == 1 ? "" : "s");
}

/// Says what was changed or lost in an export that came to its end.
void say_remarks(const ExportResult& result, const RenderTask& task, const std::string& prefix) {
    for (const std::string& note : result.notes) say(prefix + note);
    if (result.progress.dropped > 0)
        say(fmt::format("{}{} frames came too fast and were dropped", prefix, result.progress.dropped));
    if (result.damage.empty()) return;
    say(task.output == "null" ? result.damage
                              : fmt::format("{}; {} written", result.damage, frames_text(result.progress.frames)));
}

void render_one(Backend& backend, ChosenCodeRuntime& code, ExportSettings settings, const RenderTask& task,
                bool microphone, Totals& totals) {
    settings.input = task.input;
    settings.output = task.output;
    ExportResult result =
        is_live_output(settings) ? run_live_render(backend, settings, microphone) : run_watched(backend, settings);
    if (std::string crash = code.crash_message(settings.chain); !crash.empty()) result.damage = std::move(crash);
    totals.add(result);
    totals.seconds = result.progress.seconds;
    if (result.cancelled) {
        const bool is_file = task.output != "null" && task.output != "-";
        return say(is_file ? "interrupted: " + task.output + " was not written" : "interrupted");
    }
    say_remarks(result, task, "");
    if (result.damage.empty() && on_terminal())
        say(fmt::format("{}: {} in {:.1f} s", task.output, frames_text(result.progress.frames), totals.seconds));
}

void take_ended(const Batch::Ended& ended, ProgressLine& line, Totals& totals) {
    const ExportResult& result = ended.result;
    if (!ended.error.empty() || !result.notes.empty() || !result.damage.empty()) line.clear();
    if (!ended.error.empty()) {
        ++totals.failed;
        return say(ended.error);
    }
    totals.add(result);
    if (!result.cancelled) say_remarks(result, ended.task, shown_name(ended.task.input) + ": ");
}

void render_several(Backend& backend, ChosenCodeRuntime& code, ExportSettings settings,
                    const std::vector<RenderTask>& tasks, int jobs, Totals& totals) {
    // What would fail for every file fails once, and the detector is loaded once.
    backend.name();
    if (needs_faces(settings.chain)) settings.face_finder = shared_face_finder();

    catch_interrupts();
    const Clock::time_point began = Clock::now();
    Batch batch(backend, std::move(settings), tasks, jobs);
    ProgressLine line;
    for (bool last_round = false; !last_round;) {
        last_round = batch.over();
        const Clock::time_point redraw = Clock::now() + ProgressLine::refresh;
        while (const std::optional<Batch::Ended> ended = batch.next(redraw)) {
            // No other file can be done after a crash.
            if (!ended->error.empty() && code.crash()) throw Error(ended->error);
            take_ended(*ended, line, totals);
            if (!last_round && Clock::now() >= redraw) break;
        }
        if (was_interrupted()) batch.cancel();
        totals.seconds = std::chrono::duration<double>(Clock::now() - began).count();
        line.show(fmt::format("{} of {} files{}", totals.whole, tasks.size(), totals.failures()), batch.fraction(),
                  totals.seconds);
    }
    line.clear();
    const bool cut_short = totals.whole + totals.failed < std::ssize(tasks);
    if (!cut_short && !on_terminal()) return;
    say(fmt::format("{}{} of {} files done in {:.1f} s{}", cut_short ? "interrupted: " : "", totals.whole, tasks.size(),
                    totals.seconds, totals.failures()));
}

}  // namespace

int run_render(const RenderOptions& options) {
    if (options.skip_existing && options.settings.overwrite)
        throw UsageError("give --skip-existing or --overwrite, not both");
    ChosenBackend backend(options.common);
    ExportSettings settings = options.settings;
    settings.source = options.common.source;
    settings.frames = options.common.frames;
    settings.input = options.inputs.front();
    check_settings(settings);
    if (options.microphone && (options.inputs.size() > 1 || !is_live_output(settings)))
        throw UsageError("--microphone needs a camera as the input, and an MP4, MOV, MKV or WebM file to write");

    std::vector<RenderTask> tasks = tasks_for(options.inputs, settings.output);
    const bool several = tasks.size() > 1;
    Totals totals;
    if (options.skip_existing) totals.skipped = static_cast<long>(std::erase_if(tasks, is_done));
    if (totals.skipped > 0 && on_terminal()) say(fmt::format("outputs that exist are skipped: {}", totals.skipped));
    ChosenCodeRuntime code(backend, options.common.source.device);
    code.compile_all(settings.chain);
    try {
        if (several && !tasks.empty()) {
            render_several(backend, code, settings, tasks, options.jobs.value_or(usual_jobs(tasks)), totals);
        } else if (!tasks.empty()) {
            render_one(backend, code, settings, tasks.front(), options.microphone, totals);
        }
    } catch (const Error&) {
        if (const std::string crash = code.crash_message(settings.chain); !crash.empty()) throw Error(crash);
        throw;
    }

    const bool all_whole = totals.whole == std::ssize(tasks);
    if (const std::string reason = backend.fallback_reason(); all_whole && !tasks.empty() && !reason.empty())
        say("filtered on the CPU: " + reason);
    Stats& stats = totals.stats;
    stats.backend = backend.name();
    stats.fps = totals.seconds > 0 ? static_cast<double>(stats.frames) / totals.seconds : 0;
    stats.more["seconds"] = totals.seconds;
    if (several) stats.more.insert({{"files", totals.whole}, {"failed", totals.failed}, {"skipped", totals.skipped}});
    write_stats(options.common.stats, stats);
    return all_whole ? 0 : 1;
}

}  // namespace filterdeck
