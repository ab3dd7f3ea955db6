#pragma once

#include <functional>
#include <thread>

#include "core/filter.hpp"
#include "core/playback/transport.hpp"

namespace filterdeck {

/// Waits for as long as a loaded machine could need.
inline bool eventually(const std::function<bool()>& condition) {
    const WallTime end = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > end) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return true;
}

inline Chain swapped(const char* order) {
    Filter filter(find_filter_type("swap-channels"));
    filter["order"] = std::string(order);
    return {filter};
}

inline std::vector<int> color_of(const Image& image) {
    return {image.view.data, image.view.data + 3};
}

}  // namespace filterdeck
