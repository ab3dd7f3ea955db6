#include "app/media/faces/planar_convolution.hpp"

#include <algorithm>
#include <mutex>
#include <opencv2/dnn/all_layers.hpp>
#include <opencv2/dnn/layer.hpp>

#include "core/cpu/simd.hpp"

namespace filterdeck {
namespace {

using Float8 = float __attribute__((vector_size(32)));

constexpr int planes_at_once = 4;
constexpr int block_width = 16;

/// Few enough pixels that all their taps stay in the nearest cache.
constexpr int run_length = 8 * block_width;

/// Each plane of the result is its bias plus its weights times the rows of `taps`, for `count` pixels.
FILTERDECK_VECTORIZED void mix_planes(const cv::Mat& weights, const float* biases, const float* taps, int count,
                                      float* result, std::size_t plane_step) {
    const int planes = weights.size[0];
    const int depth = static_cast<int>(weights.total()) / planes;
    for (int plane = 0; plane < planes; plane += planes_at_once) {
        const float* own = weights.ptr<float>() + plane * depth;
        for (int first = 0; first < count; first += block_width) {
            Float8 left[planes_at_once];
            Float8 right[planes_at_once];
            for (int row = 0; row < planes_at_once; ++row) left[row] = right[row] = Float8{} + biases[plane + row];
            for (int tap = 0; tap < depth; ++tap) {
                const float* samples = taps + tap * run_length + first;
                for (int row = 0; row < planes_at_once; ++row) {
                    left[row] += own[row * depth + tap] * cpu::load<Float8>(samples);
                    right[row] += own[row * depth + tap] * cpu::load<Float8>(samples + 8);
                }
            }
            float ragged[planes_at_once][block_width];
            const bool whole = first + block_width <= count;
            for (int row = 0; row < planes_at_once; ++row) {
                float* to = whole ? result + (plane + row) * plane_step + first : ragged[row];
                cpu::store(to, left[row]);
                cpu::store(to + 8, right[row]);
            }
            for (int row = 0; !whole && row < planes_at_once; ++row)
                std::copy_n(ragged[row], count - first, result + (plane + row) * plane_step + first);
        }
    }
}

/// Every second pixel of a row from `first` on, with 0 beyond its ends. A null row is all 0.
FILTERDECK_VECTORIZED void sample_row(const float* row, int width, int first, int count, float* samples) {
    constexpr int stride = 2;
    const int begin = row ? std::clamp((stride - 1 - first) / stride, 0, count) : count;
    const int end = std::clamp((width - first + stride - 1) / stride, begin, count);
    std::fill(samples, samples + begin, 0.0F);
    for (int index = begin; index < end; ++index) samples[index] = row[first + stride * index];
    std::fill(samples + end, samples + count, 0.0F);
}

/// A kernel of 1 x 1, or of 3 x 3 at every second pixel: the two forms that YuNet has.
class PlanarConvolution final : public cv::dnn::Layer {
public:
    explicit PlanarConvolution(const cv::dnn::LayerParams& params) : Layer(params), side_(blobs.at(0).size[2]) {}

    static bool takes(const cv::dnn::LayerParams& params) {
        if (params.blobs.size() != 2 || params.blobs[0].dims != 4 || params.get<int>("group", 1) != 1) return false;
        const cv::MatSize shape = params.blobs[0].size;
        const auto all_are = [&](const char* key, int value) {
            if (!params.has(key)) return false;
            const cv::dnn::DictValue& values = params.get(key);
            for (int index = 0; index < values.size(); ++index) {
                if (values.get<int>(index) != value) return false;
            }
            return true;
        };
        const int side = shape[2];
        return shape[0] % planes_at_once == 0 && shape[3] == side && (side == 1 || side == 3) &&
               all_are("stride", stride_for(side)) && all_are("pad", side / 2) && all_are("dilation", 1);
    }

    bool getMemoryShapes(const std::vector<cv::dnn::MatShape>& inputs, int /*required*/,
                         std::vector<cv::dnn::MatShape>& outputs,
                         std::vector<cv::dnn::MatShape>& /*internals*/) const override {
        const cv::dnn::MatShape& input = inputs.at(0);
        CV_Assert(input.size() == 4 && input[0] == 1 && input[1] == blobs[0].size[1]);
        const int stride = stride_for(side_);
        outputs = {{1, blobs[0].size[0], divide_up(input[2], stride), divide_up(input[3], stride)}};
        return false;
    }

    void forward(cv::InputArrayOfArrays inputs, cv::OutputArrayOfArrays outputs,
                 cv::OutputArrayOfArrays /*internals*/) override {
        const cv::Mat input = inputs.getMat(0);
        cv::Mat output = outputs.getMat(0);
        taps_.resize(blobs[0].total(1) * run_length);
        // With no neighbours to find, a plane is one long row.
        const std::size_t pixels = output.total(2);
        const int width = side_ == 1 ? static_cast<int>(pixels) : output.size[3];
        for (int y = 0; y < static_cast<int>(pixels) / width; ++y) {
            for (int x = 0; x < width; x += run_length) {
                const int count = std::min(run_length, width - x);
                gather_taps(input, {x, y}, count);
                mix_planes(blobs[0], blobs[1].ptr<float>(), taps_.data(), count, output.ptr<float>() + y * width + x,
                           pixels);
            }
        }
    }

private:
    static int stride_for(int side) { return side == 1 ? 1 : 2; }

    void gather_taps(const cv::Mat& input, Point at, int count) {
        float* samples = taps_.data();
        for (int plane = 0; plane < input.size[1]; ++plane) {
            for (int tap = 0; tap < side_ * side_; ++tap, samples += run_length) {
                if (side_ == 1) {
                    std::copy_n(input.ptr<float>(0, plane) + at.x, count, samples);
                    continue;
                }
                const int y = 2 * at.y + tap / 3 - 1;
                const float* row = y >= 0 && y < input.size[2] ? input.ptr<float>(0, plane, y) : nullptr;
                sample_row(row, input.size[3], 2 * at.x + tap % 3 - 1, count, samples);
            }
        }
    }

    int side_;
    std::vector<float> taps_;
};

cv::Ptr<cv::dnn::Layer> make_convolution(cv::dnn::LayerParams& params) {
    if (PlanarConvolution::takes(params)) return cv::makePtr<PlanarConvolution>(params);
    return cv::dnn::ConvolutionLayer::create(params);
}

}  // namespace

void use_planar_convolutions() {
    static std::once_flag registered;
    std::call_once(registered, [] { cv::dnn::LayerFactory::registerLayer("Convolution", make_convolution); });
}

}  // namespace filterdeck
