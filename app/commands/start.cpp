#include "app/commands/start.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "app/commands/backend_choice.hpp"
#include "app/commands/render.hpp"
#include "app/commands/report.hpp"
#include "app/media/output_format.hpp"
#include "app/media/paths.hpp"
#include "core/error.hpp"
#include "core/playback/player.hpp"
#include "core/text/filter_text.hpp"

namespace filterdeck {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view demo_filters[] = {
    "box-blur:radius=12:region=0,0,33%,100%",
    "convolve:kernel=emboss:region=67%,0,33%,100%",
};

int render_demo(const WindowOptions& window) {
    // Only in a build folder can an earlier demo.mp4 be taken for our own.
    const fs::path home = fs::read_symlink("/proc/self/exe").parent_path();
    const bool in_build_folder = fs::exists(home / "CMakeCache.txt");
    RenderOptions options{.common = window.common, .inputs = {"pattern:1280x720"}};
    options.settings.output = (in_build_folder ? home : fs::current_path()) / "demo.mp4";
    options.settings.overwrite = in_build_folder;
    options.settings.chain = window.chain;
    if (window.chain.empty()) {
        for (const std::string_view filter : demo_filters) options.settings.chain.push_back(parse_filter(filter));
    }
    const int status = run_render(options);
    if (status == 0) say("there is no display, so the filtered test card was rendered to " + options.settings.output);
    return status;
}

std::string render_command(const WindowOptions& options) {
    std::string command = "filterdeck render";
    for (const std::string& input : options.inputs) command += ' ' + shell_quote(input);
    const std::string& first = options.inputs.front();
    const InputKind kind = kind_of(first);
    std::string output = "filtered.mp4";
    if (options.inputs.size() > 1 || kind == InputKind::folder) {
        output = "filtered/";
    } else if (kind == InputKind::file) {
        output = "filtered-" + writable_name(first).string();
    }
    command += " -o " + shell_quote(output);
    if (const std::string filters = format_arguments(options.chain); !filters.empty()) command += ' ' + filters;
    return options.common.frames ? fmt::format("{} --frames {}", command, *options.common.frames) : command;
}

}  // namespace

bool has_display() {
    const auto is_set = [](const char* variable) {
        const char* value = std::getenv(variable);
        return value && *value != '\0';
    };
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

int start(WindowOptions options) {
    if (!has_display()) {
        if (options.inputs.empty()) return render_demo(options);
        // An input that cannot be opened is the first thing to mend.
        ChosenBackend backend({.backend = BackendChoice::cpu});
        for (const std::string& input : options.inputs) {
            if (kind_of(input) == InputKind::file) open_source(input, backend);
        }
        throw Error("there is no display for the window; to write a file instead, run: " + render_command(options));
    }
    if (options.inputs.empty()) options.fallback = "pattern";
    options.inputs = options.inputs.empty() ? std::vector{default_input()} : with_folders_opened(options.inputs);
    check_window_inputs(options.inputs.size());
    return run_window(options);
}

}  // namespace filterdeck
