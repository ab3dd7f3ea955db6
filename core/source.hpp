#pragma once

#include <optional>
#include <string>

#include "core/frame.hpp"

namespace filterdeck {

struct SourceInfo {
    std::string name{};
    Size size{};            ///< Upright, with square pixels.
    double frame_rate = 0;  ///< Nominal; 0 for a still.
    std::optional<Time> duration{};
    bool live = false;  ///< Frames come in real time and cannot be had again.
    bool still = false;
    bool seekable = false;
    std::string decoder{};  ///< "software", "nvdec", "cudacodec" or "none".
};

/// Where frames come from. One thread reads and seeks; any may call info() and interrupt().
class Source {
public:
    virtual ~Source() = default;

    virtual SourceInfo info() const = 0;

    /// The next frame, later than the one before; nothing at the end. Throws an Error that says where it broke.
    virtual std::optional<Frame> read() = 0;

    /// Makes the next read() give the frame that shows at `time`, as reading in order would. Needs `seekable`.
    virtual void seek(Time time) = 0;

    /// Makes a read() that waits, and every later one, give nothing.
    virtual void interrupt() {}
};

class FaceFinder;

/// How a picture of another shape fills the frame.
enum class Fit : std::uint8_t { cover, contain, stretch };

/// Provides the pictures that filters name, such as a background. It outlives edits to the chain.
class SideInputs {
public:
    virtual ~SideInputs() = default;

    /// The frame of `input` that goes with the main source's `time`; a video loops. Throws an Error that names it.
    virtual Frame frame_at(const std::string& input, Time time) = 0;

    /// The same for a filter that will fit it to a size, which a provider may do once for a still.
    virtual Frame frame_to_fit(const std::string& input, Time time, Size /*size*/, Fit /*fit*/) {
        return frame_at(input, time);
    }

    /// Null if there is no detector. Throws a FaceError if it has no model.
    virtual std::shared_ptr<FaceFinder> face_finder() { return nullptr; }

    /// The faces in a frame that frame_at() has just given; null if they cannot be found.
    virtual std::shared_ptr<const Faces> faces_in(const Frame& /*frame*/) { return nullptr; }
};

}  // namespace filterdeck
