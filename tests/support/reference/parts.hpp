#pragma once

#include <vector>

#include "tests/support/reference/reference.hpp"

// What the files of the reference share.
namespace filterdeck::test {

/// A pixel at any position, however far outside.
Pixel read(ImageView picture, int x, int y, Border border = Border::replicate);

inline Pixel times_alpha(Pixel pixel) {
    return {pixel[0] * pixel[3], pixel[1] * pixel[3], pixel[2] * pixel[3], pixel[3]};
}

inline void add(Pixel& sum, double weight, const Pixel& pixel) {
    sum = {sum[0] + weight * pixel[0], sum[1] + weight * pixel[1], sum[2] + weight * pixel[2],
           sum[3] + weight * pixel[3]};
}

/// The mean pixel, from a sum of times_alpha() pixels with weights that add up to `total`.
Expected weighted_mean(Pixel sum, double total);

/// Pixels for a rectangle of coordinates.
class Grid {
public:
    explicit Grid(Rect area) : area_(area), pixels_(static_cast<std::size_t>(area.width) * area.height) {}
    Grid(ImageView picture, Rect area, Border border, bool weighted);

    Pixel& at(int x, int y) { return pixels_[index(x, y)]; }
    const Pixel& at(int x, int y) const { return pixels_[index(x, y)]; }

private:
    std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y - area_.y) * area_.width + (x - area_.x);
    }

    Rect area_;
    std::vector<Pixel> pixels_;
};

/// What a window anchored like a kernel covers, from all of `area`.
inline Rect covered(Rect area, Size window) {
    return {area.x - window.width / 2, area.y - window.height / 2, area.width + window.width - 1,
            area.height + window.height - 1};
}

Reference expect(const PixelProgram& op, const Job& job, Rect area);
Reference expect(const Fill& op, const Job& job, Rect area);
Reference expect(const Ramp& op, const Job& job, Rect area);
Reference expect(const Composite& op, const Job& job, Rect area);
Reference expect(const FindScreen& op, const Job& job, Rect area);
Reference expect(const ChromaKey& op, const Job& job, Rect area);
Reference expect(const Difference& op, const Job& job, Rect area);
Reference expect(const Cut& op, const Job& job, Rect area);
Reference expect(const Underlay& op, const Job& job, Rect area);
Reference expect(const Blend& op, const Job& job, Rect area);
Reference expect(const WindowMean& op, const Job& job, Rect area);
Reference expect(const Convolve& op, const Job& job, Rect area);
Reference expect(const Separable& op, const Job& job, Rect area);
Reference expect(const Gradient& op, const Job& job, Rect area);
Reference expect(const Median& op, const Job& job, Rect area);
Reference expect(const Extreme& op, const Job& job, Rect area);
Reference expect(const Bilateral& op, const Job& job, Rect area);
Reference expect(const Pixelate& op, const Job& job, Rect area);
Reference expect(const VariableBlur& op, const Job& job, Rect area);
Reference expect(const Resize& op, const Job& job, Rect area);
Reference expect(const Warp& op, const Job& job, Rect area);
Reference expect(const Orient& op, const Job& job, Rect area);

}  // namespace filterdeck::test
