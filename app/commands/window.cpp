#include "app/commands/window.hpp"

#include <fmt/core.h>

#include "app/commands/backend_choice.hpp"
#include "app/commands/chosen_code_runtime.hpp"
#include "app/commands/report.hpp"
#include "app/commands/restart.hpp"
#include "app/media/camera/cameras.hpp"
#include "app/media/export.hpp"
#include "app/media/live/live_outputs.hpp"
#include "app/media/shared_side_inputs.hpp"
#include "core/error.hpp"
#include "ui/show_window.hpp"

namespace filterdeck {
namespace {

class WindowExport final : public ExportTask {
public:
    WindowExport(Backend& backend, ExportSettings settings) : export_(backend, std::move(settings)) {}

    Outcome run() override {
        const ExportResult result = export_.run();
        return {result.cancelled, result.notes, result.damage};
    }
    std::optional<double> fraction() const override { return export_.progress().fraction; }
    void cancel() override { export_.cancel(); }

private:
    Export export_;
};

SourceOptions source_options(const WindowOptions& options, const ModeWish& mode) {
    SourceOptions source = options.common.source;
    source.camera_mode = mode;
    source.waits_for_camera = true;
    return source;
}

class WindowHost final : public Host {
public:
    WindowHost(ChosenBackend& backend, const WindowOptions& options)
        : backend_(backend), options_(options), side_inputs_(new_side_inputs()) {}

    SideInputs& side_inputs() { return *side_inputs_; }

    Media open(const std::string& input, const ModeWish& mode) override {
        Media media{open_source(input, backend_, source_options(options_, mode))};
        media.camera = camera_of(*media.source);
        if (!options_.mute) media.sound = open_sound(input);
        media.side_inputs = side_inputs_of_one_source(new_side_inputs(), *side_inputs_);
        return media;
    }

    std::vector<CameraDevice> list_cameras() const override { return filterdeck::list_cameras(); }

    std::shared_ptr<LiveOutput> start_live(const LiveRequest& request, const std::string& input, const Chain& chain,
                                           std::function<void()> on_change) override {
        return start_live_output(request, {.input = input, .chain = chain}, std::move(on_change));
    }

    std::unique_ptr<ExportTask> make_export(const ExportRequest& request) override {
        return std::make_unique<WindowExport>(backend_, ExportSettings{.input = request.input,
                                                                       .output = request.output,
                                                                       .chain = request.chain,
                                                                       .source = options_.common.source,
                                                                       .from = request.from,
                                                                       .to = request.to,
                                                                       .frames = request.frames,
                                                                       .quality = request.quality,
                                                                       .overwrite = request.overwrite});
    }

    std::string fallback_reason() const override { return backend_.fallback_reason(); }

private:
    std::unique_ptr<SideInputs> new_side_inputs() const {
        return make_side_inputs(backend_, source_options(options_, options_.common.source.camera_mode));
    }

    ChosenBackend& backend_;
    const WindowOptions& options_;
    std::unique_ptr<SideInputs> side_inputs_;
};

WindowStart start_from(const WindowOptions& options) {
    WindowStart start{.inputs = options.inputs,
                      .fallback = options.fallback,
                      .camera_mode = options.common.source.camera_mode,
                      .virtual_camera = options.virtual_camera,
                      .microphone = options.microphone,
                      .paused = options.paused,
                      .full_screen = options.full_screen,
                      .vsync = !options.no_vsync,
                      .landmarks = options.landmarks,
                      .frames = options.common.frames};
    if (!options.chain.empty()) start.chain = options.chain;
    return start;
}

/// All that it has opened is closed by the time it returns.
WindowFigures open_window(const WindowOptions& options, std::string& backend_name) {
    WindowStart start = start_from(options);
    start.notice = take_restart_notice();
    ChosenBackend backend(options.common);
    ChosenCodeRuntime code(backend, options.common.source.device);
    WindowHost host(backend, options);
    WindowFigures figures = show_window(backend, host.side_inputs(), code, host, start);
    backend_name = backend.name();
    return figures;
}

}  // namespace

int run_window(const WindowOptions& options) {
    std::string backend_name;
    const WindowFigures figures = open_window(options, backend_name);
    if (figures.restart) restart_window(options, *figures.restart);
    for (const std::string& problem : figures.problems) say(problem);
    write_stats(options.common.stats, {backend_name,
                                       figures.decoder,
                                       figures.display,
                                       figures.frames,
                                       figures.dropped,
                                       figures.fps,
                                       {{"delay_median_ms", figures.median_delay_milliseconds},
                                        {"delay_p99_ms", figures.p99_delay_milliseconds},
                                        {"redraws", figures.redraws}}});
    return figures.problems.empty() || figures.frames > 0 ? 0 : 1;
}

std::string probe_display(Backend& backend) {
    try {
        return describe_display(backend);
    } catch (const Error& error) {
        return fmt::format("none: {}", error.what());
    }
}

}  // namespace filterdeck
