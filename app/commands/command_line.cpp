#include "app/commands/command_line.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <filesystem>

#include "app/commands/listings.hpp"
#include "app/commands/render.hpp"
#include "app/commands/start.hpp"
#include "app/media/library_logs.hpp"
#include "app/media/paths.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text/filter_text.hpp"
#include "core/text/preset.hpp"
#include "core/text/scan.hpp"
#include "core/text/time_text.hpp"

namespace filterdeck {
namespace {

namespace fs = std::filesystem;

constexpr const char* input_help =
    "A video or still, a folder, a sequence (in/%04d.png), camera:N, pattern[:WxH], a URL, or - for standard input";

constexpr const char* examples = R"(Examples:
  filterdeck clip.mp4 -f box-blur:radius=8
  filterdeck render clip.mp4 -o hidden.mp4 -f pixelate:region=10%,20%,30%,40%
  filterdeck filters convolve)";

/// Everything that the command line can set.
struct Arguments {
    CommonOptions common;
    std::vector<std::string> inputs;
    std::vector<std::string> filters;
    std::string preset;
    ExportSettings settings;
    std::optional<Time> duration;
    std::string name;  ///< Of the filter to list, or of the input to describe.
    bool json = false;
    bool microphone = false;
    bool skip_existing = false;
    std::optional<int> jobs;
    WindowOptions window;
    bool verbose = false;
};

using Take = std::function<void(const std::string&)>;

void add_value(CLI::App& command, const std::string& option, const char* type, const char* help, const Take& take) {
    command.add_option_function<std::string>(option, take, help)->type_name(type);
}

/// `names` are in the order of the enum.
template <class Enum>
void add_choice(CLI::App& command, const char* option, const std::vector<std::string_view>& names, const char* help,
                Enum& target) {
    std::string type;
    for (const std::string_view name : names) type += fmt::format("{}{}", type.empty() ? "" : "|", name);
    add_value(command, option, type.c_str(), help, [=, &target](const std::string& text) {
        const auto found = std::find(names.begin(), names.end(), lowercase(text));
        if (found == names.end()) {
            throw UsageError(fmt::format("{} must be {}, not {}", option, list_alternatives(names), excerpt(text)));
        }
        target = static_cast<Enum>(found - names.begin());
    });
}

template <class Target>
void add_integer(CLI::App& command, const char* option, int minimum, int maximum, const char* help, Target& target) {
    add_value(command, option, "N", help, [=, &target](const std::string& text) {
        const std::optional<double> number = parse_number(text);
        if (!number || *number < minimum || *number > maximum || *number != static_cast<int>(*number)) {
            throw UsageError(fmt::format("{} must be a whole number from {} to {}, not {}", option, minimum, maximum,
                                         excerpt(text)));
        }
        target = static_cast<int>(*number);
    });
}

template <class Target>
void add_time(CLI::App& command, const char* option, const char* help, Target& target) {
    add_value(command, option, "TIME", help, [=, &target](const std::string& text) {
        const std::optional<Time> time = parse_time(text);
        if (!time) throw UsageError(fmt::format("{} must be seconds or [HH:]MM:SS, not {}", option, excerpt(text)));
        target = *time;
    });
}

/// As a command line or a camera's box writes it.
Size parse_camera_size(const std::string& text) {
    std::string lower = lowercase(text);
    replace_all(lower, "×", "x");
    const std::vector<std::string_view> sides = split(lower, "x ");
    const auto side = [&](std::size_t index) {
        const double number = sides.size() == 2 ? parse_number(sides[index]).value_or(0) : 0;
        if (number >= 1 && number <= max_frame_side && number == static_cast<int>(number))
            return static_cast<int>(number);
        throw UsageError(fmt::format("--size must be a width and a height, as in 1280x720, not {}", excerpt(text)));
    };
    return {side(0), side(1)};
}

void add_camera_mode(CLI::App& command, ModeWish& wish) {
    add_value(command, "--size", "WxH", "A camera's size, as `devices` lists them",
              [&wish](const std::string& text) { wish.size = parse_camera_size(text); });
    add_value(command, "--fps", "RATE", "A camera's frames a second", [&wish](const std::string& text) {
        wish.frame_rate = parse_number(text);
        if (wish.frame_rate <= 0)
            throw UsageError(fmt::format("--fps must be a number above 0, not {}", excerpt(text)));
    });
    add_value(command, "--format", "NAME", "A camera's format, such as mjpeg or yuyv",
              [&wish](const std::string& text) { wish.format = parse_camera_format(text); });
}

void add_common(CLI::App& command, Arguments& arguments) {
    CommonOptions& common = arguments.common;
    add_choice(command, "--backend", {"auto", "cuda", "cpu"}, "Where filters run", common.backend);
    add_integer(command, "--device", 0, 1023, "The GPU, as `devices` numbers them", common.source.device);
    add_choice(command, "--decoder", {"auto", "nvdec", "software", "cudacodec"}, "What decodes video",
               common.source.decoder);
    command.add_flag("--verbose", arguments.verbose, "Show FFmpeg's and OpenCV's own logs");
}

/// What the window and `render` share.
CLI::Option* add_filtering(CLI::App& command, Arguments& arguments) {
    CLI::Option* inputs = command.add_option("INPUT", arguments.inputs, input_help)->type_name("");
    command
        .add_option("-f,--filter", arguments.filters, "A filter, as name:key=value:key=value; repeat it for a chain")
        ->type_name("FILTER")
        ->allow_extra_args(false);
    command.add_option("--preset", arguments.preset, "A file of filters, or a built-in's name; -f adds to it")
        ->type_name("FILE");
    add_integer(command, "--frames", 1, std::numeric_limits<int>::max(), "Stop after N frames",
                arguments.common.frames);
    command.add_option("--stats", arguments.common.stats, "Write figures as JSON at the end")->type_name("FILE");
    add_camera_mode(command, arguments.common.source.camera_mode);
    command.add_flag("--microphone", arguments.microphone, "Record a camera with the default microphone's sound");
    add_common(command, arguments);
    return inputs;
}

void add_window_options(CLI::App& command, WindowOptions& window) {
    add_value(command, "-o,--output", "/dev/videoN", "Also send the filtered picture to this virtual camera",
              [&window](const std::string& output) {
                  if (kind_of(output) != InputKind::camera)
                      throw UsageError("the window sends only to /dev/videoN; `filterdeck render` writes " + output);
                  window.virtual_camera = output;
              });
    command.add_flag("--mute", window.mute, "Play no sound");
    command.add_flag("--paused", window.paused, "Start on the first frame");
    command.add_flag("--full-screen", window.full_screen, "Start with the picture alone");
    command.add_flag("--no-vsync", window.no_vsync, "Show each frame at once, even if that tears the picture");
    add_value(command, "--landmarks", "FILE", "Keep the places of the window's controls in FILE, for scripts",
              [&window](const std::string& path) {
                  if (is_media_name(path)) throw UsageError(fmt::format("--landmarks would write text over {}", path));
                  window.landmarks = path;
              });
}

void add_render(CLI::App& command, Arguments& arguments) {
    ExportSettings& settings = arguments.settings;
    command
        .add_option("-o,--output", settings.output,
                    "A video or still by its extension, a sequence (out/%04d.png), DIR/, /dev/videoN, "
                    "- for YUV4MPEG2, or null")
        ->type_name("OUTPUT")
        ->required();
    add_filtering(command, arguments)->required();
    add_time(command, "--from", "Start at this time of the input", settings.from);
    add_time(command, "--to", "End at this time of the input", settings.to);
    add_time(command, "--duration", "End after this long", arguments.duration);
    add_integer(command, "--quality", 0, 100, "From 0 to 100; the default is 75", settings.quality);
    command.add_option("--encoder", settings.encoder, "Any of FFmpeg's video encoders")->type_name("NAME");
    command.add_flag("--overwrite", settings.overwrite, "Replace an existing output");
    command.add_flag("--skip-existing", arguments.skip_existing, "Leave out inputs whose output exists");
    add_integer(command, "--jobs", 1, 256, "Export N files at a time", arguments.jobs);
}

Chain chain_of(const Arguments& arguments) {
    Chain chain = arguments.preset.empty() ? Chain{} : find_preset(arguments.preset);
    for (const std::string& filter : arguments.filters) chain.push_back(parse_filter(filter));
    check_length(chain);
    return chain;
}

/// `--stats` replaces its file, which a forgotten file name would make a video.
void check_stats_file(const Arguments& arguments) {
    const std::string& stats = arguments.common.stats;
    if (!stats.empty() && is_media_name(stats)) {
        throw UsageError(fmt::format("--stats would write JSON over {}: give it a name such as stats.json", stats));
    }
}

/// `--size` on a file would else pass for a resize that never happens.
void check_camera_options(const Arguments& arguments) {
    if (arguments.common.source.camera_mode == ModeWish{} || arguments.inputs.empty()) return;
    std::vector<std::string> read = arguments.inputs;
    const Chain chain = chain_of(arguments);
    for (const std::string_view picture : named_pictures(chain)) read.emplace_back(picture);
    for (const std::string& input : read) {
        if (kind_of(input) == InputKind::camera) return;
    }
    throw UsageError("--size, --fps and --format choose a camera's mode, and no input is a camera; -f resize scales");
}

RenderOptions render_options(const Arguments& arguments) {
    RenderOptions options{arguments.common,     arguments.inputs,        arguments.settings,
                          arguments.microphone, arguments.skip_existing, arguments.jobs};
    options.settings.chain = chain_of(arguments);
    if (arguments.duration) {
        if (options.settings.to) throw UsageError("give --to or --duration, not both");
        if (*arguments.duration == Time{}) throw UsageError("--duration must be more than 0");
        options.settings.to = options.settings.from + *arguments.duration;
    }
    return options;
}

/// Keeps a file whose name starts with a dash from being read as an option.
void protect_file_names(std::vector<std::string>& arguments) {
    for (std::string& argument : arguments) {
        std::error_code unreadable;
        const bool dashed = argument.starts_with('-') && argument.find('.') != std::string::npos;
        if (dashed && fs::exists(argument, unreadable)) argument.insert(0, "./");
    }
}

}  // namespace

int run_command_line(std::vector<std::string> arguments) {
    Arguments given;
    CLI::App app("Filters live and recorded video on the GPU. With no command it opens the window.", "filterdeck");
    app.set_version_flag("--version", "filterdeck " FILTERDECK_VERSION);
    app.require_subcommand(0, 1);
    add_filtering(app, given);
    add_window_options(app, given.window);

    CLI::App* render = app.add_subcommand("render", "Filter into a file, with no window");
    add_render(*render, given);
    CLI::App* filters = app.add_subcommand("filters", "List the filters with their parameters, ranges and defaults");
    filters->add_option("NAME", given.name, "Only this filter")->type_name("");
    filters->add_flag("--json", given.json, "As JSON");
    CLI::App* info = app.add_subcommand("info", "Show an input's upright size, rate, colour and tracks");
    info->add_option("INPUT", given.name, input_help)->type_name("")->required();
    add_camera_mode(*info, given.common.source.camera_mode);
    CLI::App* devices = app.add_subcommand("devices", "List the cameras with their modes, and the GPUs");
    CLI::App* doctor =
        app.add_subcommand("doctor", "Show which back end, decoder and display path will be used, and why");
    for (CLI::App* command : {filters, info, devices, doctor}) add_common(*command, given);
    app.footer(examples);

    protect_file_names(arguments);
    std::reverse(arguments.begin(), arguments.end());
    try {
        app.parse(std::move(arguments));
    } catch (const CLI::Success& help) {
        return app.exit(help);
    } catch (const CLI::ParseError& error) {
        throw UsageError(fmt::format("{}; see --help", error.what()));
    }
    show_library_logs(given.verbose);
    check_stats_file(given);
    check_camera_options(given);

    if (render->parsed()) return run_render(render_options(given));
    if (app.get_subcommands().empty()) {
        given.window.common = given.common;
        given.window.microphone = given.microphone;
        given.window.inputs = given.inputs;
        given.window.chain = chain_of(given);
        return start(given.window);
    }
    if (filters->parsed()) list_filters(given.name, given.json);
    if (info->parsed()) show_info(given.name, given.common);
    if (devices->parsed()) list_devices();
    if (doctor->parsed()) run_doctor(given.common);
    return 0;
}

}  // namespace filterdeck
