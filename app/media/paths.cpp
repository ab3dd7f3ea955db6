#include "app/media/paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/error.hpp"
#include "core/text/scan.hpp"
#include "core/text/text_file.hpp"

namespace filterdeck {
namespace {

namespace fs = std::filesystem;

constexpr const char* decimal_digits = "0123456789";

bool has_extension(const fs::path& path, std::string_view spaced_list) {
    return spaced_list.find(' ' + extension_of(path).erase(0, 1) + ' ') != std::string_view::npos;
}

bool is_video_name(const fs::path& path) {
    return has_extension(path,
                         " 3g2 3gp apng asf avi divx dv flv gif h264 h265 hevc ivf m2t m2ts m2v m4v mjpeg mkv mod mov "
                         "mp4 mpeg mpg mts mxf nut ogv qt rm rmvb ts vob webm wmv y4m ");
}

template <class Predicate>
std::vector<fs::path> list_folder(const fs::path& folder, Predicate wanted) {
    std::vector<fs::path> files;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
        const fs::path name = entry.path().filename();
        if (wanted(name) && entry.is_regular_file()) files.push_back(folder / name);
    }
    if (error && error != std::errc::no_such_file_or_directory) {
        throw Error(fmt::format("cannot read {}: {}", folder.string(), error.message()));
    }
    std::sort(files.begin(), files.end(),
              [](const fs::path& a, const fs::path& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
    return files;
}

}  // namespace

InputKind kind_of(const std::string& input) {
    if (input == "-") return InputKind::standard_input;
    std::error_code unreadable;
    const fs::path target = fs::weakly_canonical(input, unreadable);
    if (target.string().starts_with("/dev/video")) return InputKind::camera;
    if (fs::is_directory(input, unreadable)) return InputKind::folder;
    if (fs::exists(input, unreadable)) return InputKind::file;
    if (input.starts_with("camera:")) return InputKind::camera;
    if (input == "pattern" || input.starts_with("pattern:")) return InputKind::test_card;
    if (input.find("://") != std::string::npos) return InputKind::url;
    return is_still_name(input) && Numbered::parse(input) ? InputKind::sequence : InputKind::file;
}

std::string shown_name(const std::string& input) {
    if (input == "-") return "standard input";
    if (kind_of(input) != InputKind::url) return input;
    const std::size_t host = input.find("://") + 3;
    const std::size_t at = input.rfind('@', input.find('/', host));
    return at == std::string::npos || at < host ? input : input.substr(0, host) + input.substr(at + 1);
}

bool is_still_name(const fs::path& path) {
    return has_extension(path, " avif bmp dpx exr jfif jp2 jpeg jpg jxl pam pbm pgm png ppm qoi tga tif tiff webp ");
}

bool is_media_name(const fs::path& path) {
    return is_still_name(path) || is_video_name(path);
}

std::optional<Numbered> Numbered::parse(const fs::path& path) {
    const std::string name = path.filename().string();
    for (std::size_t start = name.find('%'); start != std::string::npos; start = name.find('%', start + 1)) {
        const std::size_t end = name.find_first_not_of(decimal_digits, start + 1);
        if (end == std::string::npos || end - start > 3 || name[end] != 'd') continue;
        // "50%done.png" is a plain name.
        if (end == start + 1 && is_letter(name[end + 1])) continue;
        const std::size_t digits = std::stoul('0' + name.substr(start + 1, end - start - 1));
        return Numbered{path.parent_path(), name.substr(0, start), digits, name.substr(end + 1)};
    }
    return std::nullopt;
}

std::string Numbered::name(long number) const {
    return fmt::format("{}{:0{}}{}", before, number, std::max<std::size_t>(digits, 1), after);
}

std::vector<fs::path> Numbered::existing() const {
    return list_folder(folder, [this](const fs::path& file) {
        const std::string& text = file.native();
        return text.starts_with(before) && text.size() > before.size() &&
               text == name(std::strtol(text.c_str() + before.size(), nullptr, 10));
    });
}

std::vector<fs::path> files_of(const std::string& input) {
    const InputKind kind = kind_of(input);
    if (kind != InputKind::folder && kind != InputKind::sequence) return {input};
    const auto is_media = [](const fs::path& name) { return !name.native().starts_with('.') && is_media_name(name); };
    const bool is_folder = kind == InputKind::folder;
    std::vector<fs::path> files = is_folder ? list_folder(input, is_media) : Numbered::parse(input)->existing();
    if (files.empty()) {
        throw Error(fmt::format("cannot open {}: {}", input,
                                is_folder ? "the folder has no videos or stills" : "no file has such a name"));
    }
    return files;
}

std::vector<std::string> with_folders_opened(const std::vector<std::string>& inputs) {
    std::vector<std::string> opened;
    for (const std::string& input : inputs) {
        const std::vector<fs::path> files = files_of(input);
        if (std::all_of(files.begin(), files.end(), is_still_name)) {
            opened.push_back(input);
        } else {
            opened.insert(opened.end(), files.begin(), files.end());
        }
    }
    return opened;
}

}  // namespace filterdeck
