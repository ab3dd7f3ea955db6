#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "core/error.hpp"
#include "core/pipeline/plan_runner.hpp"
#include "library/view_plan.hpp"
#include "library/views.hpp"

namespace filterdeck {

struct Stream::State {
    explicit State(CUstream_st* cuda_stream)
        : handle(cuda_stream), borrowed(borrow_stream(cuda_stream)), runner(borrowed->backend()) {}

    CUstream_st* handle;
    std::unique_ptr<BorrowedStream> borrowed;
    PlanRunner runner;
    std::mutex mutex;
};

namespace {

using library::image_of;
using library::Role;
using library::Views;

/// One call's hold on a stream, and the copies that it makes of images that its kernels cannot use where they are.
class Call {
public:
    explicit Call(Stream& stream) : state_(stream.state()), turn_(state_.mutex), queue_(state_.borrowed->queue()) {}

    BorrowedStream& stream() { return *state_.borrowed; }

    enum class Copy : std::uint8_t { before, after };

    /// Points `view` at scratch memory.
    void stage(View& view, Copy when) {
        const ImageView own = image_of(view);
        const ImageView scratch = scratch_.emplace_back(state_.runner.image(own.size(), own.layout)).view;
        when == Copy::before ? before_.emplace_back(own, scratch) : after_.emplace_back(scratch, own);
        waits_ = waits_ || view.where == Where::host;
        view = {scratch.data, static_cast<std::size_t>(scratch.pitch), view.width, view.height, view.format};
    }

    /// Nothing is queued before this, so a call that is refused has changed nothing.
    template <class Work>
    void run(Work work) {
        copy(before_);
        work(state_.runner, queue_);
        copy(after_);
        if (waits_) queue_.finish();
    }

private:
    using Copies = std::vector<std::pair<ImageView, ImageView>>;

    void copy(const Copies& copies) {
        for (const auto& [from, to] : copies)
            queue_.copy({from.data, from.pitch}, {to.data, to.pitch}, {from.row_bytes(), from.height});
    }

    Stream::State& state_;
    std::lock_guard<std::mutex> turn_;
    Queue& queue_;
    std::vector<Image> scratch_;
    Copies before_;
    Copies after_;
    bool waits_ = false;
};

bool overlap(const View& a, const View& b) {
    return share_memory(image_of(a), image_of(b));
}

void check_batch(std::span<const Views> batch, BorrowedStream& stream) {
    for (std::size_t index = 0; index < batch.size(); ++index) {
        const auto& [source, second, target] = batch[index];
        library::check_view(source, {"source", index, batch.size()}, stream);
        if (second.data != nullptr || second.width != 0)
            library::check_view(second, {"second picture", index, batch.size()}, stream);
        library::check_view(target, {"target", index, batch.size()}, stream);
        for (std::size_t earlier = 0; earlier < index; ++earlier) {
            if (overlap(target, batch[earlier].target))
                throw Error(fmt::format("targets {} and {} overlap", earlier, index));
        }
    }
}

/// A plan looks after a source that its own target overlaps; any other that is written must be read first.
void stage_batch(std::span<Views> batch, Call& call) {
    for (Views& views : batch) {
        if (views.target.where == Where::host) call.stage(views.target, Call::Copy::after);
    }
    const auto stage_input = [&](View& input, const Views* own) {
        const auto writes_it = [&](const Views& other) { return &other != own && overlap(input, other.target); };
        if (input.data != nullptr && (input.where == Where::host || std::ranges::any_of(batch, writes_it)))
            call.stage(input, Call::Copy::before);
    };
    for (Views& views : batch) {
        stage_input(views.source, &views);
        stage_input(views.second, nullptr);
    }
}

void apply_to(const Filters& filters, std::span<Views> batch, Stream& stream) {
    Call call(stream);
    check_batch(batch, call.stream());
    stage_batch(batch, call);

    std::vector<BoundPlan> bound;
    bound.reserve(batch.size());
    std::optional<library::ViewPlan> plan;
    for (std::size_t index = 0; index < batch.size(); ++index) {
        const Views& views = batch[index];
        if (index == 0 || !views.alike(batch[index - 1])) plan.emplace(filters, views);
        if (const Size size = plan->result_size(); size != image_of(views.target).size()) {
            Role{"target", index, batch.size()}.refuse(fmt::format(
                "is {}x{}, but the result is {}x{}", views.target.width, views.target.height, size.width, size.height));
        }
        bound.push_back(plan->bind(views));
    }
    call.run([&](PlanRunner& runner, Queue& queue) { runner.run(queue, bound); });
}

}  // namespace

Stream::Stream(CUstream_st* cuda_stream) : state_(std::make_unique<State>(cuda_stream)) {}
Stream::Stream(Stream&& other) noexcept = default;
Stream& Stream::operator=(Stream&& other) noexcept = default;
Stream::~Stream() = default;

Stream::State& Stream::state() {
    if (!state_) throw Error("the stream was moved from");
    return *state_;
}

CUstream_st* Stream::handle() {
    return state().handle;
}

void Stream::wait() {
    const std::lock_guard turn(state().mutex);
    state_->borrowed->queue().finish();
}

void Stream::check(const View& image) {
    const Role role{"image"};
    if (image.where == Where::host) role.refuse("is in host memory, not on the GPU");
    library::check_view(image, role, Call(*this).stream());
}

void v0::apply(const Filters& filters, const View& source, const View& target, Stream& stream) {
    apply(filters, source, View{}, target, stream);
}

void v0::apply(const Filters& filters, const View& source, const View& second, const View& target, Stream& stream) {
    Views views{source, second, target};
    apply_to(filters, {&views, 1}, stream);
}

void v0::apply(const Filters& filters, const std::vector<View>& sources, const std::vector<View>& targets,
               Stream& stream) {
    apply(filters, sources, std::vector<View>{}, targets, stream);
}

void v0::apply(const Filters& filters, const std::vector<View>& sources, const std::vector<View>& seconds,
               const std::vector<View>& targets, Stream& stream) {
    const auto require_one_each = [&](std::string_view noun, std::size_t count) {
        if (count != sources.size())
            throw Error(fmt::format("each source needs a {}, but there are {} for {}", noun, count, sources.size()));
    };
    require_one_each("target", targets.size());
    if (!seconds.empty()) require_one_each("second picture", seconds.size());
    std::vector<Views> batch(sources.size());
    for (std::size_t index = 0; index < batch.size(); ++index)
        batch[index] = {sources[index], seconds.empty() ? View{} : seconds[index], targets[index]};
    apply_to(filters, batch, stream);
}

void v0::integral(const View& source, const SumsView& sums, Stream& stream) {
    Call call(stream);
    library::check_view(source, {"source"}, call.stream());
    View table = library::checked_sums(sums, source, call.stream());
    View pixels = source;
    if (table.where == Where::host) call.stage(table, Call::Copy::after);
    if (pixels.where == Where::host || overlap(pixels, table)) call.stage(pixels, Call::Copy::before);
    call.run([&](PlanRunner&, Queue&) {
        call.stream().sum_areas(image_of(pixels), {table.data, static_cast<int>(table.pitch)});
    });
}

}  // namespace filterdeck
