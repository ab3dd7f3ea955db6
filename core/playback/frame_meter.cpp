#include "core/playback/frame_meter.hpp"

#include <algorithm>
#include <cmath>

namespace filterdeck {
namespace {

constexpr double least_milliseconds = 0.01;
constexpr double bin_ratio = 1.01;

double per_second(double intervals, Time span) {
    return span > Time{} ? intervals / std::chrono::duration<double>(span).count() : 0;
}

}  // namespace

void FrameMeter::note(WallTime arrival, WallTime shown) {
    if (frames_++ == 0) first_ = shown;
    const double delay = std::chrono::duration<double, std::milli>(shown - arrival).count();
    recent_.push_back({shown, delay});
    while (recent_.size() > 2 && shown - recent_.front().shown > std::chrono::seconds(1)) recent_.pop_front();

    const auto bin =
        static_cast<std::size_t>(std::ceil(std::log(std::max(delay / least_milliseconds, 1.0)) / std::log(bin_ratio)));
    if (bin >= delay_counts_.size()) delay_counts_.resize(bin + 1);
    ++delay_counts_[bin];
}

double FrameMeter::rate() const {
    return recent_.empty() ? 0 : per_second(frames_ - 1.0, recent_.back().shown - first_);
}

double FrameMeter::delay_milliseconds(double share) const {
    long counted = 0;
    for (std::size_t bin = 0; bin < delay_counts_.size(); ++bin) {
        counted += delay_counts_[bin];
        if (counted >= share * frames_) return least_milliseconds * std::pow(bin_ratio, bin);
    }
    return 0;
}

double FrameMeter::recent_rate() const {
    return recent_.empty() ? 0 : per_second(recent_.size() - 1.0, recent_.back().shown - recent_.front().shown);
}

double FrameMeter::recent_delay_milliseconds() const {
    double sum = 0;
    for (const Sample& sample : recent_) sum += sample.delay_milliseconds;
    return recent_.empty() ? 0 : sum / recent_.size();
}

}  // namespace filterdeck
