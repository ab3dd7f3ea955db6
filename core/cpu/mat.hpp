#pragma once

#include <opencv2/core/mat.hpp>

#include "core/image.hpp"

namespace filterdeck::cpu {

/// The same pixels, not a copy.
inline cv::Mat as_mat(ImageView view) {
    return {view.height, view.width, CV_8UC(bytes_per_pixel(view.layout)), view.data,
            static_cast<std::size_t>(view.pitch)};
}

}  // namespace filterdeck::cpu
