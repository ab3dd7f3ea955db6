#include "core/pipeline/slot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/copy_frame.hpp"

namespace filterdeck {
namespace {

/// For each image, the last step that touches it; past the end for those that the plan hands out.
std::vector<std::size_t> last_uses(const Plan& plan) {
    std::vector<std::size_t> last(plan.images.size());
    for (std::size_t index = 0; index < plan.steps.size(); ++index) {
        const Step& step = plan.steps[index];
        last[step.target.image] = index;
        if (step.source) last[step.source->image] = index;
        if (step.second) last[step.second->image] = index;
    }
    last[plan.result] = plan.steps.size();
    if (plan.original) last[*plan.original] = plan.steps.size();
    return last;
}

}  // namespace

Slot::Slot(Backend& backend)
    : is_gpu_(backend.is_gpu()),
      images_(backend, Memory::device),
      planes_(backend, Memory::device),
      host_(backend, Memory::host),
      queue_(backend.create_queue()) {}

void Slot::start(const Frame& frame, const Plan& plan, const Extras& extras, std::size_t chain_length) {
    result_.source = frame;
    if (extras.timings) result_.filter_microseconds.resize(chain_length);
    try {
        run_plan(plan, extras.timings);
        if (extras.packing) result_.packed = packed(result_.picture, *extras.packing);
    } catch (...) {
        finish();
        throw;
    }
}

Filtered Slot::finish() {
    const std::vector<double> intervals = queue_->finish();
    for (std::size_t step = 0; step < intervals.size(); ++step) {
        if (timed_filters_[step] >= 0) result_.filter_microseconds.at(timed_filters_[step]) += intervals[step];
    }
    timed_filters_.clear();
    inputs_in_use_.clear();
    return std::exchange(result_, {});
}

void Slot::run_plan(const Plan& plan, bool timed) {
    std::vector<Image> images(plan.images.size());
    const auto whole = [&](ImageId id) {
        if (!images[id]) images[id] = images_.image(plan.images[id].size, plan.images[id].layout);
        return images[id].view;
    };
    const auto view = [&](const std::optional<Operand>& operand) {
        return operand ? whole(operand->image).part(operand->area) : ImageView{};
    };

    for (const Input& input : plan.inputs) queue_->unpack(on_device(input.frame), input.program, whole(input.image));

    const std::vector<std::size_t> last = last_uses(plan);
    if (timed) queue_->mark_time();
    for (std::size_t index = 0; index < plan.steps.size(); ++index) {
        const Step& step = plan.steps[index];
        const Job job{view(step.source), view(step.target), step.origin, view(step.second)};
        queue_->run(step.op, {&job, 1});
        if (timed) {
            timed_filters_.push_back(step.filter);
            queue_->mark_time();
        }
        for (std::size_t id = 0; id < images.size(); ++id) {
            if (last[id] == index) images[id] = {};
        }
    }
    result_.picture = images[plan.result];
    if (plan.original) result_.original = images[*plan.original];
}

Frame Slot::on_device(const Frame& frame) {
    inputs_in_use_.push_back(frame.owner);
    if (!is_gpu_ || frame.memory == Memory::device) return frame;
    Frame copy = planes_.frame(frame.format, frame.size);
    copy.color = frame.color;
    copy_frame(*queue_, frame, copy);
    return copy;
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

    Image canvas = images_.image(size, from.layout);
    const Job bars{.target = canvas.view};
    if (inner != size) queue_->run(Fill{}, {&bars, 1});
    const Rect middle{(size.width - inner.width) / 2, (size.height - inner.height) / 2, inner.width, inner.height};
    const Job resize{from, canvas.view.part(middle)};
    queue_->run(Resize{scale < 1 ? Interpolation::area : Interpolation::linear}, {&resize, 1});
    return canvas;
}

Frame Slot::packed(Image picture, const Packing& packing) {
    if (packing.size.width > 0 && packing.size != picture.view.size()) picture = fitted(picture, packing.size);
    const Size size{round_up(picture.view.width, packing.size_multiple),
                    round_up(picture.view.height, packing.size_multiple)};
    Frame frame = host_.frame(packing.format, size);
    frame.color = packing.color;
    frame.time = result_.source.time;
    frame.duration = result_.source.duration;
    frame.arrival = result_.source.arrival;

    Frame staged = is_gpu_ ? planes_.frame(packing.format, size) : frame;
    staged.color = packing.color;
    queue_->pack(picture.view, staged);
    if (is_gpu_) copy_frame(*queue_, staged, frame);
    return frame;
}

}  // namespace filterdeck
