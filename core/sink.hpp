#pragma once

#include "core/pipeline/pipeline.hpp"

namespace filterdeck {

/// Where filtered frames go. One thread uses it.
class Sink {
public:
    virtual ~Sink() = default;

    /// The form in which write() takes frames.
    virtual Packing packing() const = 0;

    /// Takes a frame later than the one before. Throws an Error that names the output.
    virtual void write(const Frame& frame) = 0;

    /// Makes the output whole. `cut` is the source time at which it ends, unless it ends with the source.
    virtual void finish(std::optional<Time> cut) = 0;
};

}  // namespace filterdeck
