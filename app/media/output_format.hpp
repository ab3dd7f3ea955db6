#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace filterdeck {

/// A kind of file that can be written. Names are FFmpeg's; null means that it holds no such thing.
struct OutputFormat {
    std::string_view extension{};
    const char* muxer = nullptr;  ///< Null for a still, whose one packet is the file.
    const char* encoder = nullptr;
    const char* alpha_encoder = nullptr;  ///< For pictures with transparency.
    const char* audio_encoder = nullptr;  ///< For sound that cannot be copied.
    const char* subtitle_encoder = nullptr;
    std::string_view copied{};  ///< If set, the starts of the only codec names that players expect in it.

    bool is_still() const { return muxer == nullptr; }
    bool is_quicktime() const { return is("mp4") || is("m4v") || is("mov"); }
    bool is(std::string_view name) const { return extension == name; }
};

/// By the output's extension, or a UsageError that lists them. `-` is YUV4MPEG2.
const OutputFormat& output_format(const std::string& output);

/// The name of `file` without its folder; as .png or .mp4 if its own format cannot be written.
std::filesystem::path writable_name(const std::filesystem::path& file);

}  // namespace filterdeck
