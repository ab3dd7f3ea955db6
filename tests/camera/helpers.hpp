#pragma once

#include <gmock/gmock.h>

#include <thread>

#include "core/cpu/cpu_backend.hpp"
#include "core/error.hpp"
#include "core/pipeline/pipeline.hpp"
#include "tests/media/kit/clips.hpp"

namespace filterdeck::test {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;

/// The limit only ends a test that has failed.
inline bool eventually(const std::function<bool()>& holds, Time limit = 120s) {
    const auto end = std::chrono::steady_clock::now() + limit;
    while (!holds()) {
        if (std::chrono::steady_clock::now() > end) return false;
        std::this_thread::sleep_for(2ms);
    }
    return true;
}

inline std::string refusal_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

/// Of this process: "task" for its threads, "fd" for its descriptors.
inline long count_own(const std::string& kind) {
    return std::distance(std::filesystem::directory_iterator("/proc/self/" + kind), {});
}

inline Filtered filtered_by(Backend& backend, const Frame& frame, const Extras& extras = {}) {
    Pipeline pipeline(backend, nullptr);
    pipeline.submit(frame, {}, extras);
    return pipeline.collect();
}

inline HostImage picture_of(Backend& backend, const Frame& frame) {
    return download(*backend.create_queue(), filtered_by(backend, frame).picture.view);
}

/// Makes bars.ppm; whole.jpg, the same as webcams send it, with no Huffman tables; and broken.jpg, its first part.
inline void write_jpegs(Size size) {
    write_bars("bars.ppm", size);
    std::string jpeg = ffmpeg("-i bars.ppm -pix_fmt yuvj422p -huffman default -q:v 1 -f mjpeg -");
    for (std::size_t tables = 0; (tables = jpeg.find("\xFF\xC4")) != std::string::npos;) {
        const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(jpeg[tables + index]); };
        jpeg.erase(tables, 2 + 256 * byte(2) + byte(3));
    }
    write_file("whole.jpg", jpeg);
    write_file("broken.jpg", jpeg.substr(0, (jpeg.find("\xFF\xDA") + jpeg.size()) / 2));
}

}  // namespace filterdeck::test
