#include "ui/model/export_job.hpp"

#include "ui/model/files.hpp"

namespace filterdeck {

ExportJob::ExportJob(Host& host, const ExportRequest& request, void (*on_end)())
    : name_(short_name(request.output)), started_(std::chrono::steady_clock::now()), task_(host.make_export(request)) {
    std::packaged_task<ExportTask::Outcome()> work([this] { return task_->run(); });
    outcome_ = work.get_future();
    thread_ = std::jthread([run = std::move(work), on_end]() mutable {
        run();
        on_end();
    });
}

std::optional<Time> ExportJob::time_left() const {
    const double done = fraction().value_or(0);
    const Time elapsed = std::chrono::steady_clock::now() - started_;
    if (done <= 0 || elapsed < std::chrono::seconds(1)) return std::nullopt;
    return std::chrono::duration_cast<Time>(elapsed * ((1 - done) / done));
}

bool ExportJob::report_end(Notices& notices) {
    if (outcome_.wait_for(Time{}) != std::future_status::ready) return false;
    try {
        const ExportTask::Outcome outcome = outcome_.get();
        if (outcome.cancelled) {
            notices.post(Tone::warning, "Export cancelled; nothing was written");
            return true;
        }
        notices.post(Tone::done, "Exported " + name_);
        for (const std::string& note : outcome.notes) notices.post(Tone::warning, note);
        if (!outcome.damage.empty()) notices.post(Tone::error, outcome.damage);
    } catch (const std::exception& error) {
        notices.post(Tone::error, error.what());
    }
    return true;
}

}  // namespace filterdeck
