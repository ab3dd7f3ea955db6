#pragma once

#include <deque>
#include <optional>

#include "app/media/filter_graph.hpp"

namespace filterdeck {

/// Makes decoded frames progressive, and of a format that the pipeline reads. Most pass through untouched.
class Conformer {
public:
    void push(AvFramePtr frame);

    /// Ends the stream, and gives whether frames are left to pull.
    bool finish();

    /// Null if there is none yet.
    AvFramePtr pull();

    /// Forgets all frames, for a seek.
    void reset();

    /// Whether a frame's pixels depend on its neighbours.
    bool deinterlaces() const { return deinterlaces_; }

private:
    void feed_graph(AvFramePtr frame);
    void end_graph();

    bool deinterlaces_ = false;
    std::string filters_;
    std::optional<FilterGraph> graph_;
    std::deque<AvFramePtr> ready_;
};

}  // namespace filterdeck
