#pragma once

#include <gmock/gmock.h>

#include <atomic>
#include <climits>

#include "core/faces/face_finder.hpp"
#include "tests/support/host_image.hpp"

// Here a face is a patch of pure red or pure green on grey, so that a test can see every pixel of it that shows.
namespace filterdeck::test {

inline constexpr Bytes red = {255, 0, 0, 255};
inline constexpr Bytes green = {0, 255, 0, 255};
inline constexpr Bytes blue = {0, 0, 255, 255};

/// The pixels in which one channel stands far above both others.
struct Patch {
    int pixels = 0;
    FaceBox box{};

    Patch(ImageView view, int channel) {
        for (int y = 0; y < view.height; ++y) {
            for (int x = 0; x < view.width; ++x) {
                const Bytes pixel = pixel_at(view, x, y);
                if (pixel[channel] < std::max(pixel[(channel + 1) % 3], pixel[(channel + 2) % 3]) + 60) continue;
                const FaceBox here = FaceBox::of({x, y, 1, 1});
                box = pixels++ == 0 ? here : hull(box, here);
            }
        }
    }
};

inline int red_in(const HostImage& picture) {
    return Patch(picture.view(), 0).pixels;
}
inline int green_in(const HostImage& picture) {
    return Patch(picture.view(), 1).pixels;
}
inline int blue_in(const HostImage& picture) {
    return Patch(picture.view(), 2).pixels;
}

inline HostImage painted(Size size, std::initializer_list<std::pair<Rect, Bytes>> faces, int gray = 128) {
    HostImage picture(size, Layout::rgbx);
    const auto fill = [&](Rect area, Bytes color) {
        for (int y = area.y; y < area.y + area.height; ++y) {
            for (int x = area.x; x < area.x + area.width; ++x) set_pixel(picture.view(), x, y, color);
        }
    };
    fill(Rect::of(size), {gray, gray, gray, 255});
    for (const auto& [area, color] : faces) fill(intersect(area, Rect::of(size)), color);
    return picture;
}

class PatchFinder final : public FaceFinder {
public:
    std::future<std::vector<Detection>> find(Request request) override {
        std::promise<std::vector<Detection>> result;
        if (++searches > works_for) {
            result.set_exception(std::make_exception_ptr(FaceError("the detector broke")));
            return result.get_future();
        }
        const Frame& bgr = request.picture;
        std::vector<Detection> found;
        for (const int channel : {2, 1}) {
            const Patch patch({bgr.planes[0].data, bgr.planes[0].pitch, bgr.size.width, bgr.size.height, Layout::rgb},
                              channel);
            if (patch.pixels > 0) found.push_back({patch.box});
        }
        result.set_value(found);
        return result.get_future();
    }

    int frames_at_once() const override { return 3; }

    std::atomic<int> searches = 0;
    int works_for = INT_MAX;
};

}  // namespace filterdeck::test
