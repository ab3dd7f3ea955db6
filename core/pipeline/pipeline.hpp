#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "core/backend.hpp"
#include "core/filter.hpp"
#include "core/source.hpp"

namespace filterdeck {

/// How a sink wants the filtered picture in host memory.
struct Packing {
    PixelFormat format = PixelFormat::yuv420p;
    ColorTags color{};
    int size_multiple = 1;  ///< The last row or column repeats until each side is a multiple of this.
    Size size{};            ///< If set, a picture of another size is fitted into this one, with black bars.
};

/// What to make of a frame besides the filtered picture.
struct Extras {
    bool original = false;
    bool timings = false;
    std::optional<Packing> packing{};
    SideInputs* side_inputs = nullptr;  ///< If set, this frame uses them in place of the pipeline's.
};

struct Filtered {
    Frame source{};
    Image picture{};                            ///< In device memory.
    Image original{};                           ///< Upright and unfiltered, in device memory.
    Frame packed{};                             ///< In host memory, with the source's times.
    std::vector<double> filter_microseconds{};  ///< One for each filter of the chain, over the frame's batch.
};

class Slot;

/// Filters frames in order, several at a time: each slot has a queue and buffers of its own, so one frame uploads
/// while the one before is filtered. One thread uses it.
class Pipeline {
public:
    /// The CPU back end works inside submit(), so it gets one slot.
    Pipeline(Backend& backend, SideInputs* side_inputs, int slots = 2);
    ~Pipeline();

    bool full() const { return idle_.empty(); }
    bool empty() const { return busy_.empty(); }

    /// Starts a frame; the pipeline must not be full. The chain is not read after the call. If it throws, as
    /// plan_chain does, the pipeline is as it was.
    void submit(const Frame& frame, const Chain& chain, const Extras& extras = {});

    /// The same for a batch, whose frames share a slot and their launches: add() each, then launch() them. If add()
    /// throws, the batch lacks that frame; if launch() does, there is no batch.
    void add(const Frame& frame, const Chain& chain, const Extras& extras = {});
    void launch();

    /// Waits for the oldest frame; the pipeline must not be empty.
    Filtered collect();

private:
    SideInputs* side_inputs_;
    std::deque<std::unique_ptr<Slot>> idle_;
    std::deque<std::unique_ptr<Slot>> busy_;
};

}  // namespace filterdeck
