#pragma once

#include <opencv2/imgproc.hpp>

#include "core/ops.hpp"

namespace filterdeck::bench {

inline int opencv_interpolation(Interpolation method) {
    constexpr int modes[] = {cv::INTER_NEAREST, cv::INTER_LINEAR, cv::INTER_CUBIC, cv::INTER_AREA, cv::INTER_LANCZOS4};
    return modes[static_cast<int>(method)];
}

}  // namespace filterdeck::bench
