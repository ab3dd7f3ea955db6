#include "gpu/device/window.cuh"

namespace filterdeck::gpu {
namespace {

__device__ __forceinline__ float fast_square_root(float value) {
    asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(value));
    return value;
}

struct Sobel {
    static constexpr int radius = 1;
    static constexpr int rows = 4;
    float scale;

    template <Layout layout>
    __device__ __forceinline__ Quad quad(const WindowRow<radius>* window) const {
        constexpr int colors = layout == Layout::gray ? 1 : 3;
        Quad result;
#pragma unroll
        for (int x = 0; x < 4; ++x) {
            std::uint32_t bytes[colors];
#pragma unroll
            for (int color = 0; color < colors; ++color) {
                // Neighbouring results share these row terms, and the compiler computes each once.
                const auto at = [&](int dx, int dy) { return float_channel(window[dy][x + dx], color); };
                const auto slope = [&](int dy) { return at(2, dy) - at(0, dy); };
                const auto smooth = [&](int dy) { return at(0, dy) + 2 * at(1, dy) + at(2, dy); };
                const float across = slope(0) + 2 * slope(1) + slope(2);
                const float down = smooth(2) - smooth(0);
                bytes[color] = byte_of_unit(scale * fast_square_root(across * across + down * down));
            }
            result[x] = with_alpha_of(pixel_of(bytes), window[1][x + 1]);
        }
        return result;
    }
};

}  // namespace

void run(Context& context, const Gradient& op, Jobs jobs) {
    run_stencil(context, Sobel{op.gain / 255}, op.border, jobs);
}

}  // namespace filterdeck::gpu
