#pragma once

#include <optional>

#include "app/media/ffmpeg.hpp"

namespace filterdeck {

/// Sets an encoder that is not yet open to constant quality, from 0 to 100, at a speed fit for daily use.
void tune_encoder(AVCodecContext& encoder, std::optional<int> quality, Options& options);

/// After that, makes it hold back no frames, which a crash would lose.
void tune_for_real_time(AVCodecContext& encoder, Options& options);

/// The format to encode in: the one that every player reads, unless transparency or a lossless codec needs another.
AVPixelFormat choose_pixel_format(const AVCodec& encoder, bool transparent, bool still);

}  // namespace filterdeck
