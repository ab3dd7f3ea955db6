#pragma once

#include <string_view>

#include "app/media/ffmpeg.hpp"
#include "app/media/input.hpp"

namespace filterdeck {

/// Why a stream is decoded in software on a machine with `cores`; empty if NVDEC should be tried.
std::string_view reason_for_software(const AVStream& stream, const SourceOptions& options, bool has_gpu, int cores);

/// Whether NVDEC gives such frames in a form that the pipeline reads.
bool nvdec_takes(AVPixelFormat format, Size size);

/// The best decoder in software; null if there is none.
const AVCodec* software_decoder(const AVStream& stream);

}  // namespace filterdeck
