#include "core/playback/look_runner.hpp"

#include <utility>

#include "core/playback/look_faces.hpp"

namespace filterdeck {
namespace {

// Timing filters one by one keeps them from sharing a pass, so most frames go untimed.
constexpr std::chrono::milliseconds timing_interval{500};

}  // namespace

LookRunner::LookRunner(Backend& backend, SideInputs* side_inputs)
    : backend_(backend), side_inputs_(side_inputs), main_(backend, side_inputs), aside_(backend, side_inputs, 1) {}

void LookRunner::add(const Frame& source, const std::shared_ptr<const Look>& look, bool fresh, Seat& seat) {
    UnderWay work{
        {.look = look, .time = source.time, .duration = source.duration, .arrival = source.arrival, .fresh = fresh},
        std::chrono::steady_clock::now()};
    if (added_ == 0) batch_is_timed_ = look != timed_look_ || work.started - timed_at_ > timing_interval;
    Extras extras{.timings = batch_is_timed_, .side_inputs = seat.side_inputs ? seat.side_inputs.get() : side_inputs_};
    const Frame frame = with_faces(source, *look, fresh, seat, backend_, extras.side_inputs);

    if (seat.selected) {
        work.tap = serve_other_taps(frame, *look, fresh, extras.side_inputs);
        if (work.tap != nullptr) extras.packing = work.tap->packing;
        const auto make = [&](const std::optional<Chain>& chain) {
            if (chain && chain->empty()) extras.original = true;
            if (!chain || chain->empty()) return Image{};
            return run_aside(frame, *chain, {.side_inputs = extras.side_inputs}).picture;
        };
        work.picture.reference = make(look->reference);
        work.picture.probed = make(look->probed);
    }

    work.picture.faces = shown_faces(frame, look->chain, seat, extras.side_inputs);
    main_.add(frame, look->chain, extras);
    if (extras.timings) {
        timed_look_ = look;
        timed_at_ = work.started;
    }
    under_way_.push_back(std::move(work));
    ++added_;
}

void LookRunner::launch() {
    const std::size_t added = std::exchange(added_, 0);
    try {
        main_.launch();
    } catch (...) {
        under_way_.resize(under_way_.size() - added);
        throw;
    }
}

Picture LookRunner::collect() {
    UnderWay work = std::move(under_way_.front());
    under_way_.pop_front();
    Filtered filtered = main_.collect();
    if (work.tap != nullptr) work.tap->take(std::move(filtered.packed));

    Picture& picture = work.picture;
    picture.filtered = filtered.picture;
    if (picture.look->reference && !picture.reference) picture.reference = filtered.original;
    if (picture.look->probed && !picture.probed) picture.probed = filtered.original;
    picture.cost = std::chrono::steady_clock::now() - work.started;
    if (!filtered.filter_microseconds.empty()) filter_microseconds_ = std::move(filtered.filter_microseconds);
    filter_microseconds_.resize(picture.look->chain.size());
    picture.filter_microseconds = filter_microseconds_;
    return std::move(picture);
}

Filtered LookRunner::run_aside(const Frame& frame, const Chain& chain, const Extras& extras) {
    aside_.submit(frame, chain, extras);
    return aside_.collect();
}

const Tap* LookRunner::serve_other_taps(const Frame& frame, const Look& look, bool fresh, SideInputs* side_inputs) {
    const Tap* sharing = nullptr;
    for (const Tap& tap : look.taps) {
        if (!fresh && !tap.takes_edits) continue;
        if (sharing == nullptr && tap.chain == look.chain) {
            sharing = &tap;
        } else {
            tap.take(run_aside(frame, tap.chain, {.packing = tap.packing, .side_inputs = side_inputs}).packed);
        }
    }
    return sharing;
}

}  // namespace filterdeck
