// filterdeck's filters on the GPU, for images that the caller owns. Needs C++17, and no header of CUDA's or OpenCV's.
// Whatever cannot be done throws a std::runtime_error whose one line names the cause.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct CUstream_st;  // What a cudaStream_t points at.

#ifdef __CUDACC__
#define FILTERDECK_ANYWHERE __host__ __device__
#else
#define FILTERDECK_ANYWHERE
#endif

namespace filterdeck {
inline namespace v0 {

/// The bytes of a pixel. `a` is straight alpha. `x` must be 255, and spares alpha's arithmetic.
enum class Format : std::uint8_t { gray, rgb, bgr, rgba, bgra, rgbx, bgrx };

FILTERDECK_ANYWHERE constexpr int channels_of(Format format) {
    return format == Format::gray ? 1 : format == Format::rgb || format == Format::bgr ? 3 : 4;
}

/// A call that is given host memory copies it to or from the GPU, and waits for the stream.
enum class Where : std::uint8_t { gpu, host };

/// Pitched 8-bit pixels. It owns nothing, and may be passed to a kernel by value.
struct View {
    std::uint8_t* data = nullptr;
    std::size_t pitch = 0;  ///< Bytes from one row to the next.
    int width = 0;
    int height = 0;
    Format format = Format::bgr;
    Where where = Where::gpu;

    View() = default;
    View(const void* pixels, std::size_t row_pitch, int columns, int rows, Format bytes, Where memory = Where::gpu)
        : data(static_cast<std::uint8_t*>(const_cast<void*>(pixels))),
          pitch(row_pitch),
          width(columns),
          height(rows),
          format(bytes),
          where(memory) {}

    FILTERDECK_ANYWHERE int channels() const { return channels_of(format); }

    /// The bytes of a pixel; outside the image, those of the nearest one.
    FILTERDECK_ANYWHERE std::uint8_t* at(int x, int y) const {
        const int column = x < 0 ? 0 : x < width ? x : width - 1;
        const int row = y < 0 ? 0 : y < height ? y : height - 1;
        return data + row * pitch + column * channels();
    }
};

/// Pitched 32-bit sums, with their channels interleaved.
struct SumsView {
    void* data = nullptr;
    std::size_t pitch = 0;
    int width = 0;
    int height = 0;
    int channels = 1;
    Where where = Where::gpu;
};

/// A chain of filters, each written as on the command line: "box-blur:radius=8". It never changes, holds nothing on the
/// GPU, is cheap to copy, and may be used by any number of threads and streams at once.
class Filters {
public:
    explicit Filters(std::string_view filter);
    explicit Filters(const std::vector<std::string>& filters);
    Filters(std::initializer_list<std::string_view> filters);

    /// From a preset's file, or the name of a built-in one.
    static Filters preset(const std::string& path_or_name);

    /// The same filters at another time than 0, for `from`, `to` and key frames.
    [[nodiscard]] Filters at(double seconds) const;

    /// A view without pixels that has the result's size, and the source's format with alpha added if need be.
    [[nodiscard]] View result_for(const View& source, const View& second = {}) const;

    struct State;
    const State& state() const { return *state_; }

private:
    explicit Filters(State state);
    std::shared_ptr<const State> state_;
};

/// A CUDA stream of the caller's, with the scratch memory and weights for work on it. It is slow to make, so keep it.
/// Threads that share one take turns. The CUDA stream must outlive it, and its GPU be the current one at each call.
class Stream {
public:
    /// Null is CUDA's default stream.
    explicit Stream(CUstream_st* cuda_stream = nullptr);
    Stream(Stream&& other) noexcept;
    Stream& operator=(Stream&& other) noexcept;
    ~Stream();  ///< Waits.

    CUstream_st* handle();
    void wait();

    /// Throws unless a kernel on this stream can use these pixels. For the wrappers of your own kernels.
    void check(const View& image);

    struct State;
    State& state();

private:
    std::unique_ptr<State> state_;
};

/// Queues the filters and returns. The target must have the result's size; it may have any format, and may be or
/// overlap the source.
void apply(const Filters& filters, const View& source, const View& target, Stream& stream);

/// With the picture that a filter names `second`, as in "composite:background=second". It may have any size.
void apply(const Filters& filters, const View& source, const View& second, const View& target, Stream& stream);

/// Images of any sizes at once: each op is one launch for up to sixteen images of one format.
void apply(const Filters& filters, const std::vector<View>& sources, const std::vector<View>& targets, Stream& stream);
void apply(const Filters& filters, const std::vector<View>& sources, const std::vector<View>& seconds,
           const std::vector<View>& targets, Stream& stream);

/// The summed-area table, as cv::integral lays it out: one wider and taller than the source, and entry (x, y) is the
/// sum of each channel over the pixels left of x and above y, modulo 2^32.
void integral(const View& source, const SumsView& sums, Stream& stream);

}  // namespace v0
}  // namespace filterdeck
