#pragma once

#include <string>

#include "app/media/ffmpeg.hpp"

namespace filterdeck {

/// How a source's RGB values are to be shown. Filters leave it as it is, so an export repeats it.
struct ColorSpace {
    AVColorPrimaries primaries = AVCOL_PRI_BT709;
    AVColorTransferCharacteristic transfer = AVCOL_TRC_BT709;
    std::string icc_profile{};
};

}  // namespace filterdeck
