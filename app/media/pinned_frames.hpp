#pragma once

#include "app/media/ffmpeg.hpp"
#include "core/buffer_pool.hpp"

namespace filterdeck {

/// Makes a decoder that is not yet open write straight into `pool`, where it can, so that uploads need no copy.
/// `pool` must outlive the decoder.
void decode_into(AVCodecContext& decoder, BufferPool& pool);

/// Whether a frame's pixels lie in such a pool.
bool is_pooled(const AVFrame& frame);

}  // namespace filterdeck
