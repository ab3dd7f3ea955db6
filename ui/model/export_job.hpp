#pragma once

#include <future>
#include <thread>

#include "ui/host.hpp"
#include "ui/model/notices.hpp"

namespace filterdeck {

/// An export in the background. Destroying it cancels the export.
class ExportJob {
public:
    /// `on_end` is called from the export's thread.
    ExportJob(Host& host, const ExportRequest& request, void (*on_end)());
    ~ExportJob() { cancel(); }

    const std::string& name() const { return name_; }
    std::optional<double> fraction() const { return task_->fraction(); }
    std::optional<Time> time_left() const;
    void cancel() { task_->cancel(); }

    /// True, once, when the export has ended and `notices` has been told how.
    bool report_end(Notices& notices);

private:
    std::string name_;
    WallTime started_;
    std::unique_ptr<ExportTask> task_;
    std::future<ExportTask::Outcome> outcome_;
    std::jthread thread_;
};

}  // namespace filterdeck
