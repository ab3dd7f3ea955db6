#pragma once

#include <functional>

#include "core/faces/face_finder.hpp"

namespace filterdeck::test {

/// A finder that finds nothing in the frames that a script names, by their number in the source.
class MissingFinder final : public FaceFinder {
public:
    MissingFinder(std::shared_ptr<FaceFinder> finder, std::function<bool(long)> misses)
        : finder_(std::move(finder)), misses_(std::move(misses)) {}

    std::future<std::vector<Detection>> find(Request request) override {
        const Frame& frame = request.picture;
        if (!misses_((frame.time + frame.duration / 2) / frame.duration)) return finder_->find(std::move(request));
        std::promise<std::vector<Detection>> nothing;
        nothing.set_value({});
        return nothing.get_future();
    }

    int frames_at_once() const override { return finder_->frames_at_once(); }

private:
    std::shared_ptr<FaceFinder> finder_;
    std::function<bool(long)> misses_;
};

/// In a row, and from the very first frame: the worst way to miss as many.
inline bool three_in_ten(long frame) {
    return frame % 10 < 3;
}

}  // namespace filterdeck::test
