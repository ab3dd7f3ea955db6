#pragma once

#include <future>
#include <vector>

#include "core/error.hpp"
#include "core/faces/face_box.hpp"
#include "core/frame.hpp"

namespace filterdeck {

/// The detector cannot be had, or has failed. Unlike damage to an input, it leaves no export behind.
class FaceError : public Error {
public:
    using Error::Error;
};

struct Detection {
    FaceBox box{};
    bool sure = true;  ///< If not, it counts only where it carries on a face that is sure in another frame.
};

/// Finds faces on threads of its own. Any thread may call it.
class FaceFinder {
public:
    struct Request {
        Frame picture{};        ///< Upright `bgr` in host memory, with the time of its source frame.
        bool thorough = false;  ///< No other frame will make up for a miss in this one.
        long number = 0;        ///< Counts a source's requests, so that they can take turns at the rarer poses.
    };

    virtual ~FaceFinder() = default;

    /// The future throws a FaceError if the search fails.
    virtual std::future<std::vector<Detection>> find(Request request) = 0;

    /// How many frames keep all its threads busy.
    virtual int frames_at_once() const = 0;
};

}  // namespace filterdeck
