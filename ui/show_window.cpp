#include "ui/show_window.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "ui/code/recovery.hpp"
#include "ui/grid/grid.hpp"
#include "ui/main_loop.hpp"

namespace filterdeck {
namespace {

struct OpenedInput {
    std::string name;
    Media media;
    std::string refusal{};  ///< Why it is the fallback, if it is.
};

OpenedInput open_input(Host& host, const WindowStart& start, const std::string& input) {
    try {
        return {input, host.open(input, start.camera_mode)};
    } catch (const UsageError&) {
        throw;
    } catch (const Error& error) {
        if (start.fallback.empty()) throw;
        return {start.fallback, host.open(start.fallback, {}), error.what()};
    }
}

using Opening = std::shared_future<std::shared_ptr<OpenedInput>>;

std::vector<Opening> start_opening(Host& host, const WindowStart& start) {
    std::vector<Opening> openings;
    openings.reserve(start.inputs.size());
    for (const std::string& input : start.inputs) {
        openings.emplace_back(std::async(
            std::launch::async, [&] { return std::make_shared<OpenedInput>(open_input(host, start, input)); }));
    }
    return openings;
}

/// One source of several that cannot be opened says so in its tile.
std::vector<Player::Opener> openers_of(const std::vector<Opening>& openings, const WindowStart& start) {
    std::vector<Player::Opener> openers;
    openers.reserve(openings.size());
    for (std::size_t index = 0; const Opening& opening : openings) {
        openers.push_back({openings.size() == 1 ? opening.get()->name : start.inputs[index++],
                           [opening] { return std::move(opening.get()->media); }});
    }
    return openers;
}

void start_virtual_camera(Session& session, const std::string& device, const OpenedInput& input) {
    const SourceInfo source = input.media.source->info();
    const Chain chain = session.document.chain();
    const LiveRequest request{device, filtered_shape(source.size, chain), source.frame_rate};
    session.live.virtual_camera = {session.host.start_live(request, input.name, chain, GlWindow::wake)};
    session.live.virtual_camera.output->wait_until_open();
}

WindowFigures figures_of(const Session& session, long redraws) {
    const FrameMeter& meter = session.meter;
    WindowFigures figures{.display = std::string(session.display.path()),
                          .frames = meter.frames(),
                          .dropped = session.status.dropped,
                          .fps = meter.rate(),
                          .median_delay_milliseconds = meter.delay_milliseconds(0.5),
                          .p99_delay_milliseconds = meter.delay_milliseconds(0.99),
                          .redraws = redraws};
    for (const Tile& tile : session.grid.tiles()) {
        if (figures.decoder.empty()) figures.decoder = tile.status.source.decoder;
        if (!session.grid.several() || tile.problem().empty()) continue;
        const bool named = tile.status.chain_error.empty();
        figures.problems.push_back(named ? tile.problem() : tile.name + ": " + tile.problem());
    }
    return figures;
}

}  // namespace

WindowFigures show_window(Backend& backend, SideInputs& side_inputs, CodeRuntime& code, Host& host,
                          const WindowStart& start) {
    // The inputs, the back end and GL each take a while to start, so they start together.
    const std::vector<Opening> openings = start_opening(host, start);
    Notices notices;
    if (!start.notice.empty()) notices.post(Tone::error, start.notice);
    Settings settings = start.frames ? Settings{} : load_settings(notices);
    const Chain chain = start.chain ? *start.chain : start.frames ? Chain{} : load_last_chain(notices);

    GlWindow window(settings.window);
    Display display(backend);
    Player player(backend, &side_inputs, {chain}, GlWindow::wake);
    Grid grid(backend, player);
    Session session{host, backend, window, display, player, grid, settings, notices, Document(chain)};
    session.presets = list_presets();
    session.code_desk = std::make_shared<CodeDesk>(code);
    MainLoop loop(session, start);

    std::vector<Player::Opener> openers = openers_of(openings, start);
    if (!start.fallback.empty() && !openings.front().get()->refusal.empty())
        notices.post(Tone::warning, openings.front().get()->refusal);
    session.live.microphone = start.microphone;
    if (!start.virtual_camera.empty()) start_virtual_camera(session, start.virtual_camera, *openings.front().get());
    window.show(start.vsync);
    if (start.full_screen) window.toggle_full_screen();
    // The driver prepares its shaders in the first frame, which would cost the source several.
    loop.draw();
    player.set_transport({.playing = !start.paused});
    grid.open_all(std::move(openers));
    try {
        loop.run();
    } catch (const Error&) {
        if (!session.code_desk->look_for_crash()) throw;
    }
    if (const std::optional<Crash>& crash = session.code_desk->crash()) {
        if (start.frames) throw Error(crash->message(session.document.chain()));
        return {.restart = prepare_restart(session, *crash)};
    }
    window.hide();
    return figures_of(session, loop.redraws());
}

std::string describe_display(Backend& backend) {
    const GlWindow window({64, 64});
    const Display display(backend);
    return fmt::format("{}: {}", display.path(), display.reason());
}

}  // namespace filterdeck
