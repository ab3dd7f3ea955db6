#pragma once

#include <future>
#include <list>
#include <span>

#include "app/commands/render_tasks.hpp"
#include "app/media/export.hpp"
#include "core/pipeline/channel.hpp"

namespace filterdeck {

/// How many of these to export at a time on this machine.
int usual_jobs(std::span<const RenderTask> tasks);

/// Exports files several at a time, starting them in order. One that fails does not stop the others.
class Batch {
public:
    struct Ended {
        RenderTask task;
        ExportResult result{};
        std::string error{};  ///< If set, why nothing was written. It names the input.
    };

    /// Each export has `settings` but for its input and output.
    Batch(Backend& backend, ExportSettings settings, std::vector<RenderTask> tasks, int jobs);

    /// Cancels what is left.
    ~Batch();

    /// Waits for the next export to end. Nothing at `deadline`, or once all have been told of.
    std::optional<Ended> next(std::chrono::steady_clock::time_point deadline) { return ended_.pop_until(deadline); }

    /// Once true, next() no longer waits.
    bool over() const { return workers_left_ == 0; }

    /// From 0 to 1, with each file weighed by its size.
    double fraction() const;

    /// Starts no more, and discards the outputs of those under way.
    void cancel();

private:
    struct Running {
        Running(Backend& backend, const ExportSettings& settings, double share)
            : job(backend, settings), weight(share) {}

        Export job;
        double weight;
    };

    void work();
    Ended run(Backend& backend, const ExportSettings& settings, double weight);

    Backend& backend_;
    ExportSettings settings_;
    std::vector<RenderTask> tasks_;
    std::vector<double> weights_;  ///< They sum to 1.
    std::atomic<std::size_t> next_task_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::atomic<std::size_t> workers_left_;
    Channel<Ended> ended_;

    mutable std::mutex mutex_;
    std::list<Running> running_;
    double weight_done_ = 0;

    std::vector<std::future<void>> workers_;  // Last, so that their threads end first.
};

}  // namespace filterdeck
