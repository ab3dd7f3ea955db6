#include "app/commands/batch.hpp"

#include <sched.h>

#include <algorithm>
#include <numeric>

#include "app/commands/recycling_backend.hpp"
#include "app/media/paths.hpp"

namespace filterdeck {
namespace {

// A video's encoder uses several cores by itself, and a large still holds hundreds of megabytes.
constexpr int most_large_jobs = 4;
constexpr int most_small_jobs = 32;
constexpr std::uintmax_t largest_small_still = 1 << 20;

std::uintmax_t bytes_of(const RenderTask& task) {
    std::error_code not_a_file;
    const std::uintmax_t bytes = std::filesystem::file_size(task.input, not_a_file);
    return not_a_file ? 0 : bytes;
}

std::vector<double> weights_of(std::span<const RenderTask> tasks) {
    std::vector<double> weights(tasks.size());
    std::ranges::transform(tasks, weights.begin(), [](const RenderTask& task) { return 1.0 + bytes_of(task); });
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight /= sum;
    return weights;
}

}  // namespace

int usual_jobs(std::span<const RenderTask> tasks) {
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : most_small_jobs;
    const bool all_small = std::ranges::all_of(tasks, [](const RenderTask& task) {
        return is_still_name(task.input) && bytes_of(task) <= largest_small_still;
    });
    return std::min(cores, all_small ? most_small_jobs : most_large_jobs);
}

Batch::Batch(Backend& backend, ExportSettings settings, std::vector<RenderTask> tasks, int jobs)
    : backend_(backend),
      settings_(std::move(settings)),
      tasks_(std::move(tasks)),
      weights_(weights_of(tasks_)),
      workers_left_(std::min<std::size_t>(jobs, tasks_.size())),
      ended_(tasks_.size()),
      workers_(workers_left_) {
    settings_.source.stop = &cancelled_;
    for (std::future<void>& worker : workers_) worker = std::async(std::launch::async, &Batch::work, this);
}

Batch::~Batch() {
    cancel();
}

double Batch::fraction() const {
    const std::lock_guard lock(mutex_);
    double sum = weight_done_;
    for (const auto& [job, weight] : running_) sum += weight * job.progress().fraction.value_or(0);
    return std::min(sum, 1.0);
}

void Batch::cancel() {
    const std::lock_guard lock(mutex_);
    cancelled_ = true;
    for (Running& running : running_) running.job.cancel();
}

void Batch::work() {
    RecyclingBackend backend(backend_);
    // Opening a background again would cost more than a still itself.
    const std::shared_ptr<SideInputs> for_stills = make_side_inputs(backend_, settings_.source);
    ExportSettings settings = settings_;
    for (std::size_t index = next_task_++; index < tasks_.size() && !cancelled_; index = next_task_++) {
        settings.input = tasks_[index].input;
        settings.output = tasks_[index].output;
        settings.side_inputs = is_still_name(settings.input) ? for_stills : nullptr;
        ended_.push(run(backend, settings, weights_[index]));
        backend.recycle();
    }
    if (--workers_left_ == 0) ended_.close();
}

Batch::Ended Batch::run(Backend& backend, const ExportSettings& settings, double weight) {
    std::unique_lock lock(mutex_);
    const auto running = running_.emplace(running_.end(), backend, settings, weight);
    if (cancelled_) running->job.cancel();
    lock.unlock();

    Ended ended{{settings.input, settings.output}};
    try {
        ended.result = running->job.run();
    } catch (const std::exception& error) {
        const std::string name = shown_name(settings.input);
        ended.error = error.what();
        if (ended.error.find(name) == std::string::npos) ended.error.insert(0, name + ": ");
    }
    lock.lock();
    running_.erase(running);
    weight_done_ += weight;
    return ended;
}

}  // namespace filterdeck
