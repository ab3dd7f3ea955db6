#include "app/media/output_format.hpp"

#include <fmt/core.h>

#include <vector>

#include "app/media/paths.hpp"
#include "core/error.hpp"
#include "core/text/scan.hpp"
#include "core/text/text_file.hpp"

namespace filterdeck {
namespace {

constexpr std::string_view in_mp4 = "aac mp3 ac3 eac3 dts opus alac mov_text dvd_subtitle";
constexpr std::string_view in_mov = "aac mp3 ac3 eac3 dts alac pcm_ mov_text";

constexpr OutputFormat formats[] = {
    {"mp4", "mp4", "libx264", nullptr, "aac", "mov_text", in_mp4},
    {"m4v", "mp4", "libx264", nullptr, "aac", "mov_text", in_mp4},
    {"mov", "mov", "libx264", "prores_ks", "aac", "mov_text", in_mov},
    {"mkv", "matroska", "libx264", "libvpx-vp9", "aac", "subrip"},
    {"webm", "webm", "libvpx-vp9", "libvpx-vp9", "libopus", "webvtt"},
    {"gif", "gif", "gif", "gif"},
    {"y4m", "yuv4mpegpipe", "wrapped_avframe"},
    {"png", nullptr, "png", "png"},
    {"jpg", nullptr, "mjpeg"},
    {"jpeg", nullptr, "mjpeg"},
    {"webp", nullptr, "libwebp", "libwebp"},
    {"tif", nullptr, "tiff", "tiff"},
    {"tiff", nullptr, "tiff", "tiff"},
    {"bmp", nullptr, "bmp"},
    {"ppm", nullptr, "ppm"},
};

const OutputFormat* find_output_format(const std::string& output) {
    const std::string extension = output == "-" ? "y4m" : extension_of(output).erase(0, 1);
    for (const OutputFormat& format : formats) {
        if (format.is(extension)) return &format;
    }
    return nullptr;
}

}  // namespace

const OutputFormat& output_format(const std::string& output) {
    if (const OutputFormat* format = find_output_format(output)) return *format;
    std::vector<std::string_view> extensions;
    for (const OutputFormat& format : formats) extensions.push_back(format.extension);
    throw UsageError(fmt::format("cannot write {}: its extension must be {}", output, list_alternatives(extensions)));
}

std::filesystem::path writable_name(const std::filesystem::path& file) {
    std::filesystem::path name = file.filename();
    return find_output_format(name) ? name : name.replace_extension(is_still_name(name) ? "png" : "mp4");
}

}  // namespace filterdeck
