#include <algorithm>
#include <numbers>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "core/cpu/cubic.hpp"
#include "core/cpu/float_rows.hpp"
#include "core/cpu/mat.hpp"
#include "core/cpu/run.hpp"
#include "core/cpu/simd.hpp"
#include "core/cpu/tiles.hpp"

namespace filterdeck::cpu {
namespace {

/// For each target pixel of one axis, the weights of `taps` source pixels from `first`, which may lie past an edge.
struct Axis {
    int taps = 0;
    std::vector<int> first;
    std::vector<float> weights;

    const float* weights_of(int pixel) const { return &weights[static_cast<std::size_t>(pixel) * taps]; }
};

int tap_count(Interpolation method, int source, int target) {
    switch (method) {
        case Interpolation::nearest: return 1;
        case Interpolation::linear: return 2;
        case Interpolation::cubic: return 4;
        case Interpolation::lanczos: return 8;
        case Interpolation::area: break;
    }
    // A target pixel starts at most this far into a source pixel, in units of 1 / target.
    const int latest_start = target - std::gcd(source, target);
    return divide_up(latest_start + source, target);
}

float lanczos(float distance) {
    const float angle = std::numbers::pi_v<float> * distance;
    return std::abs(distance) < 1e-6F ? 1 : std::sin(angle) * std::sin(angle / 4) / (angle * angle / 4);
}

/// Fills in one target pixel's weights, to any scale, and gives its first source pixel.
int place_taps(Interpolation method, int source, int target, int pixel, std::span<float> weights) {
    const int taps = static_cast<int>(weights.size());
    if (method == Interpolation::nearest) {
        weights[0] = 1;
        return (2 * pixel + 1) * source / (2 * target);
    }
    if (method == Interpolation::area) {
        const int first = pixel * source / target;
        for (int tap = 0; tap < taps; ++tap) {
            const int start = (first + tap) * target - pixel * source;
            weights[tap] = static_cast<float>(std::max(std::min(start + target, source) - std::max(start, 0), 0));
        }
        return first;
    }
    const double position = (pixel + 0.5) * source / target - 0.5;
    const auto fraction = static_cast<float>(position - std::floor(position));
    const int before = taps / 2 - 1;
    for (int tap = 0; tap < taps; ++tap) {
        const float distance = static_cast<float>(tap - before) - fraction;
        weights[tap] = method == Interpolation::linear  ? 1 - std::abs(distance)
                       : method == Interpolation::cubic ? cubic_weight(tap, fraction)
                                                        : lanczos(distance);
    }
    return static_cast<int>(std::floor(position)) - before;
}

void plan_axis(Interpolation method, int source, int target, Axis& axis) {
    axis.taps = tap_count(method, source, target);
    axis.first.resize(target);
    axis.weights.resize(static_cast<std::size_t>(target) * axis.taps);
    for (int pixel = 0; pixel < target; ++pixel) {
        const std::span weights = std::span(axis.weights).subspan(pixel * axis.taps, axis.taps);
        axis.first[pixel] = place_taps(method, source, target, pixel, weights);
        const float total = std::accumulate(weights.begin(), weights.end(), 0.0F);
        for (float& weight : weights) weight /= total;
    }
}

void pick_nearest(const Axis& across, const Axis& down, const Job& tile) {
    const ImageView target = tile.target;
    const int* columns = &across.first[tile.origin.x];
    const int* rows = &down.first[tile.origin.y];
    with_channels(target.layout, [=, &tile](auto channels) {
        for (int y = 0; y < target.height; ++y) {
            const std::uint8_t* in = tile.source.row(rows[y]);
            std::uint8_t* out = target.row(y);
            if (y > 0 && rows[y] == rows[y - 1]) {
                std::copy_n(target.row(y - 1), target.row_bytes(), out);
                continue;
            }
            for (int x = 0; x < target.width; ++x)
                std::memcpy(out + x * channels, in + columns[x] * channels, channels);
        }
    });
}

/// Resamples `pixels`, which start at the first tap of target pixel `left`.
FILTERDECK_VECTORIZED void resample_row(const Axis& axis, int left, int width, int channels, const float* pixels,
                                        float* out) {
    const int* first = &axis.first[left];
    const int start = *first;
    const auto resample = [=, weights = axis.weights_of(left)](auto taps) {
        for (int x = 0; x < width; ++x) {
            const float* in = pixels + (first[x] - start) * channels;
            Float4 sum = {};
            for (int tap = 0; tap < taps; ++tap) sum += weights[x * taps + tap] * load<Float4>(in + tap * channels);
            store(out + x * channels, sum);
        }
    };
    switch (axis.taps) {
        case 2: return resample(std::integral_constant<int, 2>{});
        case 4: return resample(std::integral_constant<int, 4>{});
        case 8: return resample(std::integral_constant<int, 8>{});
        default: return resample(axis.taps);
    }
}

void resample(const Axis& across, const Axis& down, const Job& tile) {
    thread_local BorderedReader reader;
    thread_local RowRing ring;
    thread_local Scratch<float> row_memory;
    thread_local std::vector<Tap> taps;
    const ImageView& target = tile.target;
    const int channels = bytes_per_pixel(target.layout);
    const int left = across.first[tile.origin.x];
    const int top = down.first[tile.origin.y];
    const Rect area{left, top, across.first[tile.origin.x + target.width - 1] + across.taps - left, 0};
    float* row = row_memory.reserve(std::max(area.width, target.width) * channels);
    ring.reset(down.taps, target.row_bytes());
    taps.resize(down.taps);

    int unread = 0;
    for (int y = 0; y < target.height; ++y) {
        const int first = down.first[tile.origin.y + y] - top;
        for (unread = std::max(unread, first); unread < first + down.taps; ++unread) {
            to_floats(reader.row(tile.source, area, unread, Border::replicate), area.width * channels,
                      target.layout == Layout::rgba, row);
            resample_row(across, tile.origin.x, target.width, channels, row, ring[unread]);
        }
        const float* weights = down.weights_of(tile.origin.y + y);
        for (int tap = 0; tap < down.taps; ++tap) taps[tap] = {ring[first + tap], weights[tap]};
        weighted_sum(taps, target.row_bytes(), row);
        store_means(row, target, y);
    }
}

/// Where cv::resize's fixed-point code is both right and the faster. Enlarging by area, it takes a wrong pixel at
/// some ratios.
bool suits_opencv(Interpolation method, const Job& job) {
    const bool halves = job.source.size() == Size{2 * job.target.width, 2 * job.target.height};
    return job.source.layout != Layout::rgba &&
           (method == Interpolation::linear || (method == Interpolation::area && halves));
}

}  // namespace

void run(const Resize& op, const Job& job) {
    if (suits_opencv(op.method, job)) {
        return cv::resize(as_mat(job.source), as_mat(job.target), {job.target.width, job.target.height}, 0, 0,
                          op.method == Interpolation::linear ? cv::INTER_LINEAR : cv::INTER_AREA);
    }
    thread_local Axis axes[2];
    Axis& across = axes[0];
    Axis& down = axes[1];
    plan_axis(op.method, job.source.width, job.target.width, across);
    plan_axis(op.method, job.source.height, job.target.height, down);
    if (across.taps == 1 && down.taps == 1) {
        for_each_tile(job, band, [&](const Job& tile) { pick_nearest(across, down, tile); });
    } else {
        for_each_tile(job, {RowRing::fitting_width(down.taps, job.source.layout), 128},
                      [&](const Job& tile) { resample(across, down, tile); });
    }
}

}  // namespace filterdeck::cpu
