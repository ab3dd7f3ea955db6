#pragma once

#include <string_view>

#include "app/media/ffmpeg.hpp"
#include "app/media/input.hpp"

namespace filterdeck {

/// What bears on the choice besides the stream itself.
struct DecodingContext {
    int cores = 1;
    bool seekable = true;
    bool broadcast = false;  ///< The container is one in which data gets lost.
};

inline constexpr std::string_view nvdec_formats =
    "NVDEC is used for opaque 4:2:0 video of 8 or 10 bits and an even size";

/// Why a stream is decoded in software; empty if NVDEC should be tried where there is a GPU.
std::string_view reason_for_software(const AVStream& stream, const SourceOptions& options, DecodingContext context);

/// Whether NVDEC gives such frames in a form that the pipeline reads.
bool nvdec_takes(AVPixelFormat format, Size size);

/// The best decoder in software; null if there is none.
const AVCodec* software_decoder(const AVStream& stream);

}  // namespace filterdeck
