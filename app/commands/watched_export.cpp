#include "app/commands/watched_export.hpp"

#include <fmt/core.h>

#include <csignal>
#include <future>

#include "app/commands/progress_line.hpp"

namespace filterdeck {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

void catch_interrupts() {
    struct sigaction action {};
    action.sa_handler = [](int) { interrupted = true; };
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // A signal that nohup or a shell had us ignore stays ignored.
        struct sigaction before {};
        if (sigaction(signal, nullptr, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signal, &action, nullptr);
    }
}

ExportResult run_watched(Backend& backend, const ExportSettings& settings) {
    catch_interrupts();
    Export job(backend, settings);
    std::future<ExportResult> result = std::async(std::launch::async, &Export::run, &job);
    ProgressLine line;
    while (result.wait_for(ProgressLine::refresh) != std::future_status::ready) {
        if (interrupted) job.cancel();
        const ExportProgress progress = job.progress();
        if (progress.frames == 0) continue;
        const double rate = static_cast<double>(progress.frames) / progress.seconds;
        line.show(fmt::format("{} frames, {:.0f} fps", progress.frames, rate), progress.fraction.value_or(0),
                  progress.seconds);
    }
    return result.get();
}

bool was_interrupted() {
    return interrupted;
}

}  // namespace filterdeck
