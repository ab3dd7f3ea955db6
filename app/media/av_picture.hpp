#pragma once

#include <optional>

#include "app/media/ffmpeg.hpp"

// Between FFmpeg's description of a picture and ours.
namespace filterdeck {

/// Nothing if the pipeline does not read that format.
std::optional<PixelFormat> from_av(AVPixelFormat format);
AVPixelFormat to_av(PixelFormat format);

bool is_yuv(AVPixelFormat format);
bool has_alpha(AVPixelFormat format);

/// Whether the format itself says that its YUV has the full range, as JPEG's does.
bool is_jpeg_range(AVPixelFormat format);

/// What players take an untagged picture of this size to be.
YuvMatrix usual_matrix(Size size);

ColorTags color_of(const AVFrame& frame);
AVColorSpace to_av(YuvMatrix matrix);

/// "bt601", "bt709" or "bt2020".
std::string_view name_of(YuvMatrix matrix);

/// Filters that convert to `format`. Whichever side is YUV has the matrix and range of `color`.
std::string conversion_filters(AVPixelFormat from, AVPixelFormat format, ColorTags color);

Orient orientation_of(const std::int32_t* display_matrix);

/// From a frame's own EXIF data or display matrix, if it has either.
std::optional<Orient> orientation_of(const AVFrame& frame);

/// Throws an Error that names `name` if a side is beyond the limit.
void check_frame_size(Size size, std::string_view name);

/// A buffer that keeps `owner` alive.
AVBufferRef* share_as_buffer(std::uint8_t* data, std::size_t bytes, std::shared_ptr<void> owner);

/// The same host pixels, not copied.
AvFramePtr to_av(const Frame& frame);

}  // namespace filterdeck
