#include "app/commands/watched_export.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdio>
#include <future>

namespace filterdeck {
namespace {

constexpr std::chrono::milliseconds refresh{100};
constexpr int bar_cells = 24;

std::atomic<bool> interrupted = false;

std::string progress_line(const ExportProgress& progress) {
    const double rate = static_cast<double>(progress.frames) / progress.seconds;
    std::string count = fmt::format("{} frames, {:.0f} fps", progress.frames, rate);
    const double done = progress.fraction.value_or(0);
    if (done <= 0) return count;
    const long left = std::lround(progress.seconds * (1 - done) / done);
    return fmt::format("[{:<{}}] {:3.0f}%  {}, {}:{:02} left",
                       std::string(static_cast<std::size_t>(done * bar_cells), '#'), bar_cells, 100 * done, count,
                       left / 60, left % 60);
}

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
    const bool on_terminal = isatty(STDERR_FILENO) != 0;
    bool drawn = false;
    while (result.wait_for(refresh) != std::future_status::ready) {
        if (interrupted) job.cancel();
        if (const ExportProgress progress = job.progress(); on_terminal && progress.frames > 0) {
            std::fprintf(stderr, "\r%s\033[K", progress_line(progress).c_str());
            drawn = true;
        }
    }
    if (drawn) std::fputs("\r\033[K", stderr);
    return result.get();
}

bool was_interrupted() {
    return interrupted;
}

}  // namespace filterdeck
