#pragma once

#include <string>

#include "app/media/ffmpeg.hpp"

struct AVFilterContext;
struct AVFilterGraph;

namespace filterdeck {

/// A chain of libavfilter's filters with one input and one output.
class FilterGraph {
public:
    /// For pictures or sound of the same form as `first`, timed in `time_base` both ways.
    FilterGraph(const AVFrame& first, const std::string& filters, AVRational time_base = nanoseconds);

    /// Whether `frame` has the form that the graph was made for.
    bool accepts(const AVFrame& frame) const;

    /// Makes every frame of sound but the last this long.
    void set_frame_size(int samples);

    /// Null ends the input.
    void push(AvFramePtr frame);

    /// Null if there is none yet.
    AvFramePtr pull();

private:
    struct Free {
        void operator()(AVFilterGraph* graph) const;
    };
    std::string form_;
    AVRational time_base_;
    std::unique_ptr<AVFilterGraph, Free> graph_;
    AVFilterContext* source_ = nullptr;
    AVFilterContext* sink_ = nullptr;
};

}  // namespace filterdeck
