#include "app/commands/restart.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "app/commands/report.hpp"
#include "app/media/paths.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

constexpr const char* notice_variable = "FILTERDECK_RESTART_NOTICE";

void add_camera_mode(std::vector<std::string>& arguments, const ModeWish& wish) {
    if (wish.size) arguments.push_back(fmt::format("--size={}x{}", wish.size->width, wish.size->height));
    if (wish.frame_rate) arguments.push_back(fmt::format("--fps={}", *wish.frame_rate));
    if (wish.format) arguments.push_back(fmt::format("--format={}", format_text(*wish.format)));
}

std::vector<std::string> restart_arguments(const WindowOptions& options, const Restart& restart) {
    const CommonOptions& common = options.common;
    std::vector<std::string> arguments = {program_invocation_name, "--backend=cuda",
                                          fmt::format("--device={}", common.source.device)};
    const auto add_if = [&](bool wanted, const std::string& argument) {
        if (wanted) arguments.push_back(argument);
    };
    add_if(common.source.decoder == DecoderChoice::software, "--decoder=software");
    add_if(common.source.decoder == DecoderChoice::nvdec, "--decoder=nvdec");
    add_if(common.source.decoder == DecoderChoice::cudacodec, "--decoder=cudacodec");
    add_if(!common.stats.empty(), "--stats=" + common.stats);
    add_if(!options.landmarks.empty(), "--landmarks=" + options.landmarks);
    add_if(options.microphone, "--microphone");
    add_if(options.mute, "--mute");
    add_if(options.no_vsync, "--no-vsync");
    add_if(restart.paused, "--paused");

    const std::vector<std::string>& inputs = restart.inputs.empty() ? options.inputs : restart.inputs;
    if (std::ranges::count(inputs, InputKind::camera, kind_of) > 0)
        add_camera_mode(arguments, common.source.camera_mode);
    for (const std::string& input : inputs) {
        // Standard input cannot be read from its start again, and a file must not pass for an option or a command.
        const bool bare_name = kind_of(input) == InputKind::file && input.find('/') == std::string::npos;
        arguments.push_back(input == "-" ? "pattern" : bare_name ? "./" + input : input);
    }
    return arguments;
}

}  // namespace

void restart_window(const WindowOptions& options, const Restart& restart) {
    say(restart.notice);
    std::vector<std::string> arguments = restart_arguments(options, restart);
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });
    setenv(notice_variable, restart.notice.c_str(), 1);
    // By its own name, which the process takes; through the link if it has been rebuilt or removed since.
    const char* self = "/proc/self/exe";
    execv(std::filesystem::read_symlink(self).c_str(), pointers.data());
    execv(self, pointers.data());
    throw Error("cannot start again: " + std::generic_category().message(errno));
}

std::string take_restart_notice() {
    const char* value = std::getenv(notice_variable);
    std::string notice = value ? value : "";
    unsetenv(notice_variable);
    return notice;
}

}  // namespace filterdeck
