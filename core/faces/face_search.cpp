#include "core/faces/face_search.hpp"

#include <numeric>
#include <utility>

#include "core/limits.hpp"

namespace filterdeck {
namespace {

constexpr double video_pixels = 1920 * 1080;
constexpr double least_video_scale = 2.0 / 3;  // Still finds a face of 24 pixels.
constexpr double small_video_pixels = 640 * 360;
constexpr double greatest_scale = 2;

constexpr int thumbnail_side = 16;
constexpr int samples_per_cell_side = 6;

double scale_to(double pixels, Size size) {
    return std::sqrt(pixels / size.width / size.height);
}

/// The mean of each channel in each cell of a coarse grid, from a sample of its pixels.
std::vector<int> thumbnail_of(const Frame& bgr) {
    constexpr int samples = thumbnail_side * samples_per_cell_side;
    std::vector<int> cells(3UL * thumbnail_side * thumbnail_side);
    const ImageView view{bgr.planes[0].data, bgr.planes[0].pitch, bgr.size.width, bgr.size.height, Layout::rgb};
    for (int y = 0; y < samples; ++y) {
        const std::uint8_t* row = view.row((2 * y + 1) * view.height / (2 * samples));
        for (int x = 0; x < samples; ++x) {
            const int column = (2 * x + 1) * view.width / (2 * samples);
            const int cell = y / samples_per_cell_side * thumbnail_side + x / samples_per_cell_side;
            for (int channel = 0; channel < 3; ++channel) cells[3 * cell + channel] += row[3 * column + channel];
        }
    }
    for (int& cell : cells) cell /= samples_per_cell_side * samples_per_cell_side;
    return cells;
}

double change_between(const std::vector<int>& before, const std::vector<int>& after) {
    if (before.empty()) return 1;
    const int total = std::transform_reduce(before.begin(), before.end(), after.begin(), 0, std::plus{},
                                            [](int a, int b) { return std::abs(a - b); });
    return total / 255.0 / static_cast<double>(after.size());
}

}  // namespace

SearchEffort SearchEffort::for_video(Size size) {
    const double enlarged = std::clamp(scale_to(small_video_pixels, size), 1.0, greatest_scale);
    return {std::clamp(scale_to(video_pixels, size), least_video_scale, enlarged)};
}

SearchEffort SearchEffort::for_still(Size size) {
    return {std::clamp(scale_to(video_pixels, size), 1.0, greatest_scale), true};
}

FaceSearch::FaceSearch(Backend& backend, std::shared_ptr<FaceFinder> finder)
    : finder_(std::move(finder)), pipeline_(backend, nullptr, 1) {
    if (!finder_) throw FaceError("there is no face detector here");
}

void FaceSearch::start(const Frame& frame, SearchEffort effort) {
    const Size upright = frame.upright_size();
    const auto scaled = [&](int side) {
        return std::clamp(static_cast<int>(std::lround(side * effort.scale)), 1, max_frame_side);
    };
    const Size size{scaled(upright.width), scaled(upright.height)};
    Filter resize(find_filter_type("resize"));
    resize["width"] = size.width;
    resize["height"] = size.height;
    pipeline_.submit(frame, {resize}, {.packing = Packing{.format = PixelFormat::bgr}});
    Frame picture = pipeline_.collect().packed;

    const std::vector<int> before = std::exchange(thumbnail_, thumbnail_of(picture));
    const Findings findings{frame.time, frame.duration, upright, {}, change_between(before, thumbnail_)};
    const bool thorough = effort.thorough || (effort.thorough_at_cuts && findings.starts_a_shot());
    searches_.push_back({findings, size, finder_->find({std::move(picture), thorough, requests_++})});
}

bool FaceSearch::ready() const {
    return searches_.front().detections.wait_for(Time{}) != std::future_status::timeout;
}

Findings FaceSearch::finish() {
    Search search = std::move(searches_.front());
    searches_.pop_front();
    search.findings.detections = search.detections.get();
    for (Detection& detection : search.findings.detections) {
        detection.box = detection.box.rescaled(search.searched, search.findings.size);
    }
    return std::move(search.findings);
}

}  // namespace filterdeck
