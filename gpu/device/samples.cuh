#pragma once

#include "core/frame.hpp"
#include "gpu/device/pixel.cuh"

namespace filterdeck::gpu {

/// One component of a frame: Y, U or V, or a channel.
struct Samples {
    std::uint8_t* data = nullptr;
    int pitch = 0;
    int step = 0;
    Size size;
    bool wide = false;  ///< 16 bits a sample.
    int shift = 0;

    Samples() = default;
    Samples(const Frame& frame, int index) {
        const FormatInfo& format = describe(frame.format);
        if (index == 3 && !format.has_alpha && frame.format != PixelFormat::rgbx) return;
        const Component& component = format.components[index];
        data = frame.planes[component.plane].data + component.offset;
        pitch = frame.planes[component.plane].pitch;
        step = component.step;
        size = frame.size;
        if (index == 1 || index == 2) {
            size = {divide_up(size.width, 1 << format.chroma_shift_x),
                    divide_up(size.height, 1 << format.chroma_shift_y)};
        }
        wide = format.bits > 8;
        shift = format.sample_shift;
    }

    __device__ std::uint8_t* address(int x, int y) const {
        return data + static_cast<std::ptrdiff_t>(y) * pitch + x * step;
    }

    /// Past the right or bottom edge it gives the last sample.
    __device__ __forceinline__ unsigned load(int x, int y) const {
        const std::uint8_t* sample = address(min(x, size.width - 1), min(y, size.height - 1));
        return wide ? *reinterpret_cast<const std::uint16_t*>(sample) >> shift : *sample;
    }

    /// Past the right or bottom edge it does nothing.
    __device__ __forceinline__ void store(int x, int y, unsigned value) const {
        if (x >= size.width || y >= size.height) return;
        if (wide) {
            *reinterpret_cast<std::uint16_t*>(address(x, y)) = value << shift;
        } else {
            *address(x, y) = value;
        }
    }
};

/// A frame as kernels see it.
struct FrameSamples {
    Samples components[4];
    int chroma_shift_x;
    int chroma_shift_y;
    bool has_alpha;
    /// 8-bit 4:2:0 without alpha whose rows are aligned, as nearly all video is: its quads move as words.
    bool common;

    explicit FrameSamples(const Frame& frame)
        : components{{frame, 0}, {frame, 1}, {frame, 2}, {frame, 3}},
          chroma_shift_x(describe(frame.format).chroma_shift_x),
          chroma_shift_y(describe(frame.format).chroma_shift_y),
          has_alpha(describe(frame.format).has_alpha),
          common(frame.format == PixelFormat::nv12 || frame.format == PixelFormat::yuv420p) {
        for (int plane = 0; plane < describe(frame.format).planes; ++plane) {
            common &= (reinterpret_cast<std::uintptr_t>(frame.planes[plane].data) | frame.planes[plane].pitch) % 4 == 0;
        }
    }

    /// Whether the quads of `rows` rows from `at` can move as words.
    __device__ bool moves_words(Point at, int rows) const {
        return common && at.x + 4 <= components[0].size.width && at.y + rows <= components[0].size.height;
    }

    __device__ std::uint32_t& luma_word(Point at) const {
        return *reinterpret_cast<std::uint32_t*>(components[0].address(at.x, at.y));
    }

    /// The chroma of a quad, as the bytes U, V, U, V.
    __device__ std::uint32_t load_chroma_word(Point at) const {
        if (components[1].step == 2) return *reinterpret_cast<const std::uint32_t*>(chroma(1, at));
        return __byte_perm(*chroma(1, at), *chroma(2, at), 0x5140);
    }

    __device__ void store_chroma_word(Point at, std::uint32_t word) const {
        if (components[1].step == 2) {
            *reinterpret_cast<std::uint32_t*>(chroma(1, at)) = word;
        } else {
            *chroma(1, at) = __byte_perm(word, 0, 0x20);
            *chroma(2, at) = __byte_perm(word, 0, 0x31);
        }
    }

private:
    __device__ std::uint16_t* chroma(int index, Point at) const {
        return reinterpret_cast<std::uint16_t*>(components[index].address(at.x / 2, at.y / 2));
    }
};

}  // namespace filterdeck::gpu
