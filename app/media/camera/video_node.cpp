#include "app/media/camera/video_node.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <glob.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "core/error.hpp"

namespace filterdeck {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> paths_matching(const char* pattern) {
    glob_t found{};
    const std::unique_ptr<glob_t, decltype(&globfree)> owner(&found, globfree);
    if (glob(pattern, GLOB_NOSORT, nullptr, &found) != 0) return {};
    return {found.gl_pathv, found.gl_pathv + found.gl_pathc};
}

/// The name of another process that has `node` open, if one can be seen.
std::string user_of(const std::string& node) {
    for (const fs::path link : paths_matching("/proc/[0-9]*/fd/*")) {
        const fs::path process = link.parent_path().parent_path();
        std::error_code gone;
        if (fs::read_symlink(link, gone) != node || process.filename() == std::to_string(getpid())) continue;
        std::string name;
        if (std::getline(std::ifstream(process / "comm"), name)) return name;
    }
    return {};
}

}  // namespace

VideoNode::VideoNode(std::string path)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC)) {
    if (descriptor_ < 0 || !ask(VIDIOC_QUERYCAP, &abilities_)) error_ = errno;
}

VideoNode::~VideoNode() {
    if (descriptor_ >= 0) close(descriptor_);
}

bool VideoNode::ask(unsigned long request, void* argument) const {
    return TEMP_FAILURE_RETRY(ioctl(descriptor_, request, argument)) == 0;
}

std::string VideoNode::explain(int error) const {
    if (error == EACCES || error == EPERM) {
        return fmt::format("no permission to use {}; run `sudo usermod -aG video $USER` and log in again", path_);
    }
    if (error == ENOENT) return "there is no such device; `filterdeck devices` lists them";
    if (error != EBUSY) return std::strerror(error);
    const std::string user = user_of(path_);
    return fmt::format("it is busy; close {}, which is using it", user.empty() ? "the other program or source" : user);
}

std::vector<std::string> video_nodes() {
    std::vector<std::string> nodes = paths_matching("/dev/video[0-9]*");
    std::sort(nodes.begin(), nodes.end(),
              [](const std::string& a, const std::string& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
    return nodes;
}

std::string node_of(const std::string& input) {
    constexpr std::string_view prefix = "camera:";
    if (!input.starts_with(prefix)) return fs::weakly_canonical(input);
    const std::string number = input.substr(prefix.size());
    if (number.empty() || number.find_first_not_of("0123456789") != std::string::npos) {
        throw UsageError(fmt::format("{} is not a camera: write camera:0, or see `filterdeck devices`", input));
    }
    return "/dev/video" + number;
}

}  // namespace filterdeck
