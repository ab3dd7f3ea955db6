#include "core/text/text_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <system_error>

#include "core/error.hpp"
#include "core/text/scan.hpp"

namespace filterdeck {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

Error failure(std::string_view action, const std::string& path, int code) {
    return Error{fmt::format("cannot {} {}: {}", action, path, std::generic_category().message(code))};
}

bool write_to_disk(const std::string& path, std::string_view text) {
    const File file(std::fopen(path.c_str(), "wb"));
    return file && std::fwrite(text.data(), 1, text.size(), file.get()) == text.size() &&
           std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0;
}

}  // namespace

void check_text(std::string_view text, std::string_view name, std::size_t limit) {
    if (text.size() > limit) throw UsageError(fmt::format("{} is over the limit of {} MiB", name, limit >> 20));
    if (text.find('\0') != text.npos) throw UsageError(fmt::format("{} is not UTF-8 text; save it as UTF-8", name));
}

std::string read_text_file(const std::string& path, std::size_t limit) {
    const File file(std::fopen(path.c_str(), "rb"));
    if (!file) throw failure("read", path, errno);
    std::string text;
    char block[1 << 14];
    while (text.size() <= limit && !std::feof(file.get())) {
        text.append(block, std::fread(block, 1, sizeof block, file.get()));
        if (std::ferror(file.get())) throw failure("read", path, errno);
    }
    check_text(text, path, limit);
    return text;
}

void write_text_file(const std::string& path, std::string_view text) {
    std::error_code absent;
    // Renaming over a link would replace the link and leave its file as it was.
    const std::string existing = fs::canonical(path, absent).string();
    const std::string& target = absent ? path : existing;
    const std::string temporary = fmt::format("{}.{}.part", target, getpid());
    if (write_to_disk(temporary, text) && std::rename(temporary.c_str(), target.c_str()) == 0) return;
    const int code = errno;
    std::remove(temporary.c_str());
    throw failure("write", path, code);
}

std::string extension_of(const std::string& path) {
    return lowercase(std::filesystem::path(path).extension().string());
}

std::string resolve_path(std::string_view path, std::string_view folder) {
    const char* home = std::getenv("HOME");
    if (home && path.starts_with("~/")) return (fs::path(home) / path.substr(2)).string();
    return folder.empty() ? std::string(path) : (fs::path(folder) / path).lexically_normal().string();
}

}  // namespace filterdeck
