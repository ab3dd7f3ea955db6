#include "app/commands/listings.hpp"

#include <fmt/core.h>

#include "app/commands/backend_choice.hpp"
#include "app/commands/report.hpp"
#include "app/commands/start.hpp"
#include "app/commands/window.hpp"
#include "app/media/camera/cameras.hpp"
#include "app/media/input_facts.hpp"
#include "core/error.hpp"
#include "core/text/mask_text.hpp"
#include "gpu/cuda_backend.hpp"

namespace filterdeck {
namespace {

void print_fact(std::string_view label, std::string_view text) {
    fmt::print("{:<10}{}\n", label, one_line(text));
}

void print_filter(const FilterType& type) {
    fmt::print("{}: {}\n", type.name, type.summary);
    for (const Parameter& parameter : type.parameters) {
        const bool unset = std::holds_alternative<std::monostate>(parameter.default_value);
        fmt::print("  {:<12}{}\n  {:<12}{}{}\n", parameter.name, parameter.help, "", describe_values(parameter),
                   unset ? "" : "; default " + format_value(parameter.default_value));
    }
    if (!type.keeps_size) return;
    fmt::print(
        "  {:<12}[ellipse:]X,Y,W,H in pixels or percentages; may repeat; default the whole picture\n"
        "  {:<12}key frames are X,Y,W,H@TIME/X,Y,W,H@TIME\n"
        "  {:<12}Like region, but never filtered.\n",
        "region", "", "clear");
    for (const char* key : {"faces", "shape", "feather", "invert"})
        fmt::print("  {:<12}{}\n", key, mask_parameter(key).help);
    fmt::print("  {:<12}When the filter applies: seconds, MM:SS or HH:MM:SS of the source.\n", "from, to");
}

void print_camera(const CameraDevice& camera) {
    if (camera.modes.empty()) return print_fact(camera.input, camera.name + ": " + camera.problem);
    print_fact(camera.input, camera.name + ": by default " + mode_text(choose_mode(camera.modes, {}, camera.input)));
    for (const CameraFormat format : formats_of(camera.modes)) {
        for (const Size size : sizes_of(camera.modes, {format})) {
            std::string rates;
            for (const double rate : rates_of(camera.modes, {format, size})) rates += fmt::format(" {:.4g}", rate);
            print_fact("", fmt::format("{:<7}{:>5}x{:<5}{} fps", format_text(format), size.width, size.height, rates));
        }
    }
}

}  // namespace

void list_filters(const std::string& name, bool json) {
    const FilterType* named = name.empty() ? nullptr : &find_filter_type(name);
    const auto types = named ? std::span<const FilterType* const>(&named, 1) : filter_types();
    if (json) return fmt::print("{}\n", filters_as_json(types));
    for (const FilterType* type : types) {
        if (type != types.front()) fmt::print("\n");
        print_filter(*type);
    }
}

void show_info(const std::string& input, const CommonOptions& options) {
    ChosenBackend backend(options);
    for (const Fact& fact : describe_input(input, backend, options.source)) print_fact(fact.label, fact.text);
}

void list_devices() {
    const std::vector<CameraDevice> cameras = list_cameras();
    for (const CameraDevice& camera : cameras) print_camera(camera);
    if (cameras.empty()) print_fact("cameras", "none");
    try {
        int index = 0;
        for (const std::string& gpu : list_cuda_devices()) print_fact(fmt::format("GPU {}", index++), gpu);
    } catch (const Error& error) {
        print_fact("GPUs", std::string("none: ") + error.what());
    }
}

void run_doctor(const CommonOptions& options) {
    ChosenBackend backend(options);
    std::string reason = backend.fallback_reason();
    if (reason.empty()) reason = options.backend == BackendChoice::automatic ? "an NVIDIA GPU works" : "as asked";
    print_fact("backend", fmt::format("{}: {}", backend.name(), reason));
    print_fact("processor", backend.description());
    print_fact("decoder", describe_decoding(backend, options.source));
    print_fact("display", has_display() ? probe_display(backend) : "none: neither DISPLAY nor WAYLAND_DISPLAY is set");
}

}  // namespace filterdeck
