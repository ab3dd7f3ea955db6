#include <opencv2/imgproc.hpp>

#include "core/cpu/mat.hpp"
#include "core/cpu/run.hpp"
#include "core/cpu/tiles.hpp"

namespace filterdeck::cpu {
namespace {

/// Calls filter(pixels, the part of them that is wanted, target) for bands with their surroundings. At the source's
/// edges there are none, and OpenCV replicates the border itself.
template <class Filter>
void filter_bands(const Job& job, int radius, const Filter& filter) {
    const int side = 2 * radius + 1;
    for_each_tile(job, {band.width, std::max(64, 8 * side)}, [&](const Job& tile) {
        const Rect area = intersect(footprint(tile, {side, side}), Rect::of(tile.source.size()));
        const cv::Rect wanted(tile.origin.x - area.x, tile.origin.y - area.y, tile.target.width, tile.target.height);
        filter(as_mat(tile.source.part(area)), wanted, as_mat(tile.target));
    });
}

}  // namespace

void run(const Median& op, const Job& job) {
    filter_bands(job, op.radius, [&op](const cv::Mat& pixels, cv::Rect wanted, const cv::Mat& target) {
        thread_local Scratch<std::uint8_t> memory;
        const cv::Mat medians(pixels.size(), pixels.type(), memory.reserve(pixels.total() * pixels.elemSize()));
        cv::medianBlur(pixels, medians, 2 * op.radius + 1);
        medians(wanted).copyTo(target);
    });
}

void run(const Extreme& op, const Job& job) {
    const cv::Mat square = cv::Mat::ones(2 * op.radius + 1, 2 * op.radius + 1, CV_8U);
    filter_bands(job, op.radius, [&](const cv::Mat& pixels, cv::Rect wanted, const cv::Mat& target) {
        cv::morphologyEx(pixels(wanted), target, op.greatest ? cv::MORPH_DILATE : cv::MORPH_ERODE, square, {-1, -1}, 1,
                         cv::BORDER_REPLICATE);
    });
}

}  // namespace filterdeck::cpu
