#include "ui/show_window.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "ui/main_loop.hpp"

namespace filterdeck {
namespace {

struct FirstInput {
    std::string name;
    Media media;
    std::string refusal{};  ///< Why it is the fallback, if it is.
};

FirstInput open_first(Host& host, const WindowStart& start) {
    try {
        return {start.input, host.open(start.input, start.camera_mode)};
    } catch (const UsageError&) {
        throw;
    } catch (const Error& error) {
        if (start.fallback.empty()) throw;
        return {start.fallback, host.open(start.fallback, {}), error.what()};
    }
}

}  // namespace

WindowFigures show_window(Backend& backend, SideInputs& side_inputs, Host& host, const WindowStart& start) {
    // The input, the back end and GL each take a while to start, so they start together.
    auto media = std::async(std::launch::async, [&] { return open_first(host, start); });
    Notices notices;
    if (!start.notice.empty()) notices.post(Tone::warning, start.notice);
    Settings settings = start.frames ? Settings{} : load_settings(notices);
    const Chain chain = start.chain ? *start.chain : start.frames ? Chain{} : load_last_chain(notices);

    GlWindow window(settings.window);
    Display display(backend);
    Player player(backend, &side_inputs, {chain}, GlWindow::wake);
    Session session{host, backend, window, display, player, settings, notices, Document(chain)};
    session.presets = list_presets();
    MainLoop loop(session, start);

    const auto opened = std::make_shared<FirstInput>(media.get());
    if (!opened->refusal.empty()) notices.post(Tone::warning, opened->refusal);
    session.live.microphone = start.microphone;
    if (!start.virtual_camera.empty()) {
        const SourceInfo source = opened->media.source->info();
        const LiveRequest request{start.virtual_camera, filtered_shape(source.size, chain), source.frame_rate};
        session.live.virtual_camera = {host.start_live(request, opened->name, chain, GlWindow::wake)};
        session.live.virtual_camera.output->wait_until_open();
    }
    window.show(start.vsync);
    if (start.full_screen) window.toggle_full_screen();
    // The driver prepares its shaders in the first frame, which would cost the source several.
    loop.draw();
    player.set_transport({.playing = !start.paused});
    player.open(opened->name, [opened] { return std::move(opened->media); });
    loop.run();
    window.hide();

    const FrameMeter& meter = session.meter;
    return {session.status.source.decoder,
            std::string(display.path()),
            meter.frames(),
            session.status.dropped,
            meter.rate(),
            meter.delay_milliseconds(0.5),
            meter.delay_milliseconds(0.99),
            loop.redraws()};
}

std::string describe_display(Backend& backend) {
    const GlWindow window({64, 64});
    const Display display(backend);
    return fmt::format("{}: {}", display.path(), display.reason());
}

}  // namespace filterdeck
