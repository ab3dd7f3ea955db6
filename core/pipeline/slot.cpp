#include "core/pipeline/slot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/copy_frame.hpp"

namespace filterdeck {

Slot::Slot(Backend& backend)
    : is_gpu_(backend.is_gpu()),
      runner_(backend),
      planes_(backend, Memory::device),
      host_(backend, Memory::host),
      queue_(backend.create_queue()) {}

void Slot::add(const Frame& frame, Plan plan, const Extras& extras, std::size_t chain_length) {
    plans_.push_back({std::move(plan)});
    packings_.push_back(extras.packing);
    results_.push_back(
        {.source = frame, .filter_microseconds = std::vector<double>(extras.timings ? chain_length : 0)});
    timed_ = timed_ || extras.timings;
}

void Slot::launch() {
    try {
        runner_.run(*queue_, plans_, timed_);
        for (std::size_t index = 0; Filtered & result : results_) {
            result.picture = plans_[index].result();
            result.original = plans_[index].original();
            if (const std::optional<Packing>& packing = packings_[index++]) result.packed = packed(result, *packing);
        }
    } catch (...) {
        const std::vector<Filtered> forgotten = std::exchange(results_, {});
        finish();
        throw;
    }
}

Filtered Slot::collect() {
    const std::size_t index = collected_++;
    Filtered result = std::move(results_.at(index));
    if (collected_ == results_.size()) {
        results_.clear();
        collected_ = 0;
    }
    if (index == 0) finish();
    if (!result.filter_microseconds.empty()) {
        filter_microseconds_.resize(result.filter_microseconds.size());
        result.filter_microseconds = filter_microseconds_;
    }
    return result;
}

void Slot::finish() {
    // These keep their images until the queue has ended, but are forgotten even if it throws.
    const std::vector<BoundPlan> plans = std::exchange(plans_, {});
    packings_.clear();
    timed_ = false;
    filter_microseconds_.clear();
    const std::vector<double> intervals = queue_->finish();
    for (std::size_t op = 0; op < intervals.size(); ++op) {
        const int filter = runner_.timed_filters()[op];
        if (filter >= std::ssize(filter_microseconds_)) filter_microseconds_.resize(filter + 1);
        if (filter >= 0) filter_microseconds_[filter] += intervals[op];
    }
    runner_.release_inputs();
}

Image Slot::fitted(const Image& picture, Size size) {
    const ImageView& from = picture.view;
    const double scale = std::min(1.0 * size.width / from.width, 1.0 * size.height / from.height);
    const auto scaled = [scale](int side, int room) {
        // A bar of a pixel or two is only the rounding of another size with the same shape.
        const int exact = static_cast<int>(std::lround(side * scale));
        return room - exact <= 2 ? room : std::max(exact, 1);
    };
    const Size inner{scaled(from.width, size.width), scaled(from.height, size.height)};

    Image canvas = runner_.image(size, from.layout);
    const Job bars{.target = canvas.view};
    if (inner != size) queue_->run(Fill{}, {&bars, 1});
    const Rect middle{(size.width - inner.width) / 2, (size.height - inner.height) / 2, inner.width, inner.height};
    const Job resize{from, canvas.view.part(middle)};
    queue_->run(Resize{scale < 1 ? Interpolation::area : Interpolation::linear}, {&resize, 1});
    return canvas;
}

Frame Slot::packed(const Filtered& filtered, const Packing& packing) {
    Image picture = filtered.picture;
    if (packing.size.width > 0 && packing.size != picture.view.size()) picture = fitted(picture, packing.size);
    const Size size{round_up(picture.view.width, packing.size_multiple),
                    round_up(picture.view.height, packing.size_multiple)};
    Frame frame = host_.frame(packing.format, size);
    frame.color = packing.color;
    frame.time = filtered.source.time;
    frame.duration = filtered.source.duration;
    frame.arrival = filtered.source.arrival;

    Frame staged = is_gpu_ ? planes_.frame(packing.format, size) : frame;
    staged.color = packing.color;
    queue_->pack(picture.view, staged);
    if (is_gpu_) copy_frame(*queue_, staged, frame);
    return frame;
}

}  // namespace filterdeck
