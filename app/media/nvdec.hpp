#pragma once

#include "app/media/ffmpeg.hpp"

namespace filterdeck {

/// FFmpeg's handle on a GPU, in the primary context that the back end shares and with a stream of its own.
/// Throws an Error with the reason if there can be none.
BufferPtr open_nvdec_device(int device);

/// Waits until the pixels of a frame that NVDEC decoded are complete.
void wait_for_nvdec(const AVFrame& frame);

}  // namespace filterdeck
