#include <algorithm>
#include <numeric>
#include <opencv2/core.hpp>

#include "core/cpu/float_rows.hpp"
#include "core/cpu/run.hpp"
#include "core/cpu/simd.hpp"
#include "core/cpu/tiles.hpp"
#include "core/cpu/whole_kernel.hpp"

namespace filterdeck::cpu {
namespace {

thread_local BorderedReader reader;
thread_local RowRing ring;
thread_local Scratch<float> sum_row;
thread_local std::vector<Tap> taps;

/// How pixels enter the sums, and how the sums become pixels.
struct Summing {
    Border border;
    Finish finish;
    bool weighted;
    float gain;
};

float total(const std::vector<float>& weights) {
    return static_cast<float>(std::accumulate(weights.begin(), weights.end(), 0.0));
}

FILTERDECK_VECTORIZED void apply_finish(Finish finish, bool spare_alpha, float* sums, int count) {
    const Float4 bias = {finish.bias, finish.bias, finish.bias, spare_alpha ? 0 : finish.bias};
    for (int index = 0; index < count; index += 4) {
        const auto sum = load<Float4>(sums + index);
        store(sums + index, (finish.absolute ? (sum < 0 ? -sum : sum) : sum) + bias);
    }
}

void store_sums(float* sums, const Summing& summing, const Job& tile, int y) {
    const int count = tile.target.row_bytes();
    if (summing.weighted) unweight(sums, count, summing.gain);
    if (summing.finish.absolute || summing.finish.bias != 0) {
        apply_finish(summing.finish, summing.weighted, sums, count);
    }
    to_bytes(sums, count, tile.target.row(y));
    if (!summing.weighted) keep_alpha(tile, y);
}

/// Sums `taps` into row `y` of the target.
void store_taps(const Summing& summing, const Job& tile, int y) {
    float* sums = sum_row.reserve(tile.target.row_bytes());
    weighted_sum(taps, tile.target.row_bytes(), sums);
    store_sums(sums, summing, tile, y);
}

void load_row(ImageView source, Rect area, int y, const Summing& summing, float* out) {
    to_floats(reader.row(source, area, y, summing.border), area.width * bytes_per_pixel(source.layout),
              summing.weighted, out);
}

Size tile_for(int kernel_height, Layout layout) {
    return {RowRing::fitting_width(kernel_height, layout), std::max(64, 12 * kernel_height)};
}

void convolve_directly(const Kernel& kernel, const Summing& summing, const Job& tile) {
    const int channels = bytes_per_pixel(tile.source.layout);
    const Rect area = footprint(tile, {kernel.width, kernel.height});
    ring.reset(kernel.height, area.width * channels);
    for (int row = 0; row < area.height; ++row) {
        load_row(tile.source, area, row, summing, ring[row]);
        const int top = row + 1 - kernel.height;
        if (top < 0) continue;
        taps.clear();
        for (int y = 0; y < kernel.height; ++y) {
            const float* values = ring[top + y];
            for (int x = 0; x < kernel.width; ++x) {
                if (kernel.at(x, y) != 0) taps.push_back({values + x * channels, kernel.at(x, y)});
            }
        }
        store_taps(summing, tile, top);
    }
}

/// The Fourier transform beats summing many weights, but spreads the error of huge ones over the picture.
bool suits_fourier(const Kernel& kernel) {
    int count = 0;
    float magnitude = 0;
    for (const float weight : kernel.weights) {
        count += weight != 0 ? 1 : 0;
        magnitude += std::abs(weight);
    }
    return count >= 500 && magnitude < 1000;
}

/// The spectrum of a square of zeros with `values` in its corner. Sums weighted by alpha need double precision.
void to_spectrum(const cv::Mat& values, int side, bool weighted, cv::Mat& spectrum) {
    spectrum.create(side, side, weighted ? CV_64F : CV_32F);
    spectrum = 0;
    values.convertTo(spectrum({0, 0, values.cols, values.rows}), spectrum.type());
    cv::dft(spectrum, spectrum, 0, values.rows);
}

/// Transforms the whole of `cell` of the source, and stores the part of it that the job wants.
void convolve_cell(const cv::Mat& kernel_spectrum, Size window, const Summing& summing, const Job& job, Rect cell) {
    const Rect wanted = intersect(cell, footprint(job, {1, 1}));
    if (wanted.empty()) return;
    const int channels = bytes_per_pixel(job.source.layout);
    const int side = kernel_spectrum.rows;
    const Rect area = footprint({.target = job.source.part(cell), .origin = cell.origin()}, window);
    thread_local Scratch<float> memory;
    thread_local cv::Mat spectrum;
    float* values = memory.reserve(side * side * (channels + 1));
    cv::Mat plane(area.height, area.width, CV_32F, values);
    cv::Mat pixels(area.height, area.width, CV_32FC(channels), values + side * side);
    for (int y = 0; y < area.height; ++y) load_row(job.source, area, y, summing, pixels.ptr<float>(y));

    for (int channel = 0; channel < (summing.weighted ? 4 : std::min(channels, 3)); ++channel) {
        cv::extractChannel(pixels, plane, channel);
        to_spectrum(plane, side, summing.weighted, spectrum);
        cv::mulSpectrums(spectrum, kernel_spectrum, spectrum, 0, true);
        cv::dft(spectrum, spectrum, cv::DFT_INVERSE | cv::DFT_SCALE, cell.height);
        spectrum({0, 0, area.width, area.height}).convertTo(plane, CV_32F);
        cv::insertChannel(plane, pixels, channel);
    }

    const Rect in_target{wanted.x - job.origin.x, wanted.y - job.origin.y, wanted.width, wanted.height};
    const Job tile{job.source, job.target.part(in_target), wanted.origin()};
    for (int y = 0; y < wanted.height; ++y) {
        store_sums(pixels.ptr<float>(wanted.y - cell.y + y, wanted.x - cell.x), summing, tile, y);
    }
}

void convolve_by_fourier(const Kernel& kernel, const Summing& summing, const Job& job) {
    constexpr int side = 320;
    thread_local cv::Mat memory;
    const cv::Mat& spectrum = memory;
    to_spectrum(cv::Mat(kernel.weights).reshape(1, kernel.height), side, summing.weighted, memory);
    // The grid is the source's, so that a region gets the very rounding errors of the whole picture.
    for_each_tile(job.source.size(), {side + 1 - kernel.width, side + 1 - kernel.height}, [&](Rect cell) {
        convolve_cell(spectrum, {kernel.width, kernel.height}, summing, job, cell);
    });
}

void convolve_separably(const Separable& op, const Summing& summing, const Job& tile) {
    const int channels = bytes_per_pixel(tile.source.layout);
    const Size window{static_cast<int>(op.row.size()), static_cast<int>(op.column.size())};
    const Rect area = footprint(tile, window);
    thread_local Scratch<float> source_row;
    thread_local std::vector<Tap> row_taps;
    float* pixels = source_row.reserve(area.width * channels);
    row_taps.clear();
    for (int x = 0; x < window.width; ++x) row_taps.push_back({pixels + x * channels, op.row[x]});

    ring.reset(window.height, tile.target.row_bytes());
    for (int row = 0; row < area.height; ++row) {
        load_row(tile.source, area, row, summing, pixels);
        weighted_sum(row_taps, tile.target.row_bytes(), ring[row]);
        const int top = row + 1 - window.height;
        if (top < 0) continue;
        taps.resize(window.height);
        for (int y = 0; y < window.height; ++y) taps[y] = {ring[top + y], op.column[y]};
        if (op.center != 0) {
            load_row(tile.source, footprint(tile, {1, 1}), top, summing, pixels);
            taps.push_back({pixels, op.center});
        }
        store_taps(summing, tile, top);
    }
}

}  // namespace

void run(const Convolve& op, const Job& job) {
    const Kernel& kernel = op.kernel;
    const Summing summing{op.border, op.finish, job.source.layout == Layout::rgba && weights_by_alpha(op),
                          total(kernel.weights)};
    if (!summing.weighted && has_whole_sums(op)) return convolve_whole(op, job);
    if (suits_fourier(kernel)) return convolve_by_fourier(kernel, summing, job);
    for_each_tile(job, tile_for(kernel.height, job.source.layout),
                  [&](const Job& tile) { convolve_directly(kernel, summing, tile); });
}

void run(const Separable& op, const Job& job) {
    check_taps(op);
    const Summing summing{op.border, op.finish, job.source.layout == Layout::rgba && weights_by_alpha(op),
                          total(op.row) * total(op.column)};
    for_each_tile(job, tile_for(static_cast<int>(op.column.size()), job.source.layout),
                  [&](const Job& tile) { convolve_separably(op, summing, tile); });
}

}  // namespace filterdeck::cpu
