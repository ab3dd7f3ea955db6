// Chooses a path for a resize, and has those that sample a few pixels, through texture objects where they suit.
#include "gpu/device/sampler.cuh"

namespace filterdeck::gpu {
namespace {

struct Nearest {
    static constexpr int rows = 4;

    __device__ static int position(unsigned index, unsigned source_length, unsigned target_length) {
        const int texel = min((2 * index + 1) * source_length / (2 * target_length), source_length - 1);
        __builtin_assume(texel >= 0);
        return texel;
    }

    template <Layout layout>
    __device__ static void sample(const TexturedJob& item, const int (&xs)[4], const int (&ys)[rows],
                                  Pixel (&patch)[rows][4]) {
        fetch_texels<layout>(item, xs, ys, patch);
    }
};

/// For reductions, where there are too few results to pay for a banded product.
struct LoadedLinear {
    static constexpr int rows = 1;

    struct Taps {
        int indices[2];
        float weights[2];
    };

    __device__ static Taps position(unsigned index, unsigned source_length, unsigned target_length) {
        const unsigned numerator = (2 * index + 1) * source_length - target_length;
        const unsigned first = numerator / (2 * target_length);
        const float fraction = __fdividef(numerator - first * 2 * target_length, 2 * target_length);
        const auto clamped = [&](unsigned texel) { return static_cast<int>(min(texel, source_length - 1)); };
        return {{clamped(first), clamped(first + 1)}, {1 - fraction, fraction}};
    }

    template <Layout layout>
    __device__ static void sample(const TexturedJob& item, const Taps (&xs)[4], const Taps (&ys)[rows],
                                  Pixel (&patch)[rows][4]) {
#pragma unroll
        for (int x = 0; x < 4; ++x) {
            Pixel pixels[2][2];
#pragma unroll
            for (int tap = 0; tap < 4; ++tap)
                pixels[tap / 2][tap % 2] =
                    load_pixel<layout>(item.job.source.row(ys[0].indices[tap / 2]), xs[x].indices[tap % 2]);
            patch[0][x] = interpolate<layout>(pixels, xs[x].weights, ys[0].weights);
        }
    }
};

struct Linear {
    static constexpr int rows = 4;

    __device__ static float position(int index, int source_length, int target_length) {
        const int eighths = 8 * source_length / target_length;
        return (index + 0.5F) * (eighths * 0.125F);
    }

    template <Layout>
    __device__ static void sample(const TexturedJob& item, const float (&xs)[4], const float (&ys)[rows],
                                  Pixel (&patch)[rows][4]) {
#pragma unroll
        for (int index = 0; index < 4 * rows; ++index)
            patch[index / 4][index % 4] = fetch_bilinear(item.texture, xs[index % 4], ys[index / 4]);
    }
};

/// `linear` to exactly twice the size, for opaque pixels: each result is three parts of its nearest pixel and one of
/// the next, on each axis. Two channels share a word.
struct Doubled {
    static constexpr int rows = 8;

    __device__ static int position(int index, int /*source_length*/, int /*target_length*/) { return index; }

    template <Layout layout>
    __device__ static void sample(const TexturedJob& item, const int (&xs)[4], const int (&ys)[rows],
                                  Pixel (&patch)[rows][4]) {
        const ImageView& source = item.job.source;
        Pixel pixels[rows / 2 + 2][4];
        int columns[4], lines[rows / 2 + 2];
        const auto span = [](auto& indices, int first, int length) {
#pragma unroll
            for (int& index : indices) {
                index = min(max(first++, 0), length - 1);
                __builtin_assume(index >= 0);
            }
        };
        span(columns, xs[0] / 2 - 1, source.width);
        span(lines, ys[0] / 2 - 1, source.height);
        load_crossings<layout>(source, columns, lines, pixels);

        const auto blend = [](int index, auto at) { return 3 * at(index / 2 + 1) + at(index / 2 + index % 2 * 2); };
#pragma unroll
        for (int index = 0; index < 4 * rows; ++index) {
            const auto pair = [&](unsigned selector) {
                const auto across = [&](int y) {
                    return 16 * blend(index % 4, [&](int x) { return __byte_perm(pixels[y][x], 0, selector); }) +
                           0x200020;
                };
                return blend(index / 4, across);
            };
            patch[index / 4][index % 4] = __byte_perm(pair(0x4240), layout == Layout::gray ? 0 : pair(0x4341), 0x7351);
        }
    }
};

template <Layout layout, class Method>
__global__ void __launch_bounds__(QuadGrid<1>::threads)
    sample_kernel(const __grid_constant__ Batch<TexturedJob> batch) {
    const TexturedJob item = batch.mine();
    const auto& [source, target, origin, second] = item.job;
    constexpr int rows = Method::rows;
    const Point at = QuadGrid<rows>::position();
    decltype(Method::position(0, 0, 0)) xs[4], ys[rows];
#pragma unroll
    for (int x = 0; x < 4; ++x) xs[x] = Method::position(at.x + x, source.width, target.width);
#pragma unroll
    for (int y = 0; y < rows; ++y) ys[y] = Method::position(at.y + y, source.height, target.height);
    await_earlier_kernels();
    if (at.x >= target.width || at.y >= target.height) return;

    Pixel patch[rows][4];
    Method::template sample<layout>(item, xs, ys, patch);
    const QuadWriter<layout> writer(target, at.x);
#pragma unroll
    for (int y = 0; y < rows; ++y) writer.store(at.y + y, {patch[y][0], patch[y][1], patch[y][2], patch[y][3]});
}

template <class Method, class MakeTexture>
void sample(Context& context, Jobs jobs, MakeTexture make_texture) {
    const auto kernel = with_layout(layout_of(jobs), [](auto layout) { return &sample_kernel<layout.value, Method>; });
    context.launch(kernel, QuadGrid<Method::rows>::shape(jobs), textured_batch(jobs, make_texture));
}

/// The texture units' weights have 8 bits, which is exact for ratios in eighths and misses by more than 1 for others.
bool is_exact_in_hardware(const Job& job) {
    return 8 * job.source.width % job.target.width == 0 && 8 * job.source.height % job.target.height == 0;
}

/// Textures fetch two rows for each texel, and deliver two pixels a clock. The first slows a reduction, and the
/// second a result beyond 4K.
bool suits_textures(const Job& job) {
    return job.target.height >= job.source.height && job.target.width * job.target.height <= 4096 * 2160;
}

/// By a third or more on each side.
bool shrinks(const Job& job) {
    return 2 * job.source.width >= 3 * job.target.width && 2 * job.source.height >= 3 * job.target.height;
}

bool shrinks_greatly(const Job& job) {
    return job.source.width > max_banded_reduction * job.target.width ||
           job.source.height > max_banded_reduction * job.target.height;
}

bool halves(const Job& job) {
    return job.source.width == 2 * job.target.width && job.source.height == 2 * job.target.height;
}

bool doubles(const Job& job) {
    return job.target.width == 2 * job.source.width && job.target.height == 2 * job.source.height;
}

}  // namespace

void run(Context& context, const Resize& op, Jobs jobs) {
    TextureCache& textures = context.textures();
    const auto all = [jobs](auto holds) { return std::all_of(jobs.begin(), jobs.end(), holds); };
    const auto untextured = [](const ImageView&) { return cudaTextureObject_t{}; };
    const bool linear = op.method == Interpolation::linear;
    if (op.method == Interpolation::nearest) {
        sample<Nearest>(context, jobs,
                        [&](const ImageView& view) { return all(suits_textures) ? textures.texels(view) : 0; });
    } else if (op.method != Interpolation::lanczos && all(halves)) {
        halve(context, op, jobs);
    } else if (linear && all(doubles) && layout_of(jobs) != Layout::rgba) {
        sample<Doubled>(context, jobs, untextured);
    } else if (linear && all(shrinks)) {
        sample<LoadedLinear>(context, jobs, untextured);
    } else if (std::any_of(jobs.begin(), jobs.end(), shrinks_greatly)) {
        reduce(context, op, jobs);
    } else if (linear && all(suits_textures) && all(is_exact_in_hardware) &&
               can_interpolate(textures, jobs, Border::replicate)) {
        sample<Linear>(context, jobs,
                       [&](const ImageView& view) { return textures.bilinear(view, Border::replicate); });
    } else {
        resize_banded(context, op, jobs);
    }
}

}  // namespace filterdeck::gpu
