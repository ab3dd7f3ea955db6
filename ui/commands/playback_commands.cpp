#include <GLFW/glfw3.h>

#include <algorithm>

#include "ui/commands/commands.hpp"
#include "ui/session.hpp"

namespace filterdeck::command {
namespace {

constexpr Time skip = std::chrono::seconds(5);

bool moves(const Session& session) {
    return !session.status.input.empty() && !session.status.source.still;
}

bool can_seek(const Session& session) {
    return session.can_seek();
}

bool has_clock(const Session& session) {
    return moves(session) && !session.status.source.live;
}

void change_speed(Session& session, int notches) {
    session.change_transport([notches](Transport& transport) {
        const auto now = std::ranges::lower_bound(speeds, transport.speed) - speeds;
        transport.speed = speeds[std::clamp<std::ptrdiff_t>(now + notches, 0, std::ssize(speeds) - 1)];
    });
}

void set_in(Session& session) {
    session.change_transport([&](Transport& transport) {
        transport.in = session.status.position;
        if (transport.out && *transport.out <= transport.in) transport.out.reset();
    });
}

/// The frame that shows is the last one within the marks.
void set_out(Session& session) {
    session.change_transport([&](Transport& transport) {
        transport.out = session.status.position + std::max(session.picture.duration / 2, Time{1});
        if (transport.in >= *transport.out) transport.in = {};
    });
}

void clear_both_marks(Transport& transport) {
    transport.in = {};
    transport.out.reset();
}

const Command skip_back{"Back 5 seconds",
                        {.key = GLFW_KEY_LEFT, .shift = true},
                        [](Session& session) { session.player.seek(std::max(session.status.position - skip, Time{})); },
                        can_seek,
                        nullptr,
                        true};
const Command skip_forward{"Forward 5 seconds",
                           {.key = GLFW_KEY_RIGHT, .shift = true},
                           [](Session& session) { session.player.seek(session.status.position + skip); },
                           can_seek,
                           nullptr,
                           true};
const Command to_start{"Go to the start",
                       {GLFW_KEY_HOME},
                       [](Session& session) { session.player.seek(session.status.transport.in); },
                       can_seek};
const Command clear_marks{
    "Clear the marks", {'X'}, [](Session& session) { session.change_transport(clear_both_marks); }, can_seek};
const Command slower{"Slower", {'['}, [](Session& session) { change_speed(session, -1); }, has_clock};
const Command faster{"Faster", {']'}, [](Session& session) { change_speed(session, 1); }, has_clock};

constexpr const Command* rows[] = {&play,     &step_back, &step_forward, &skip_back, &skip_forward,
                                   &to_start, nullptr,    &mark_in,      &mark_out,  &clear_marks,
                                   &loop,     nullptr,    &slower,       &faster,    &mute};

}  // namespace

const Commands playback = rows;

const Command play{
    "Play or pause",
    {GLFW_KEY_SPACE},
    [](Session& session) { session.change_transport([](Transport& now) { now.playing = !now.playing; }); },
    [](const Session& session) { return moves(session) || session.player.sources() > 1; }};
const Command step_back{"Previous frame", {GLFW_KEY_LEFT}, [](Session& session) { session.player.step(-1); },
                        can_seek,         nullptr,         true};
const Command step_forward{"Next frame", {GLFW_KEY_RIGHT}, [](Session& session) { session.player.step(1); },
                           moves,        nullptr,          true};
const Command mark_in{"Mark in", {'I'}, set_in, can_seek};
const Command mark_out{"Mark out", {'O'}, set_out, can_seek};
const Command loop{"Loop",
                   {'L'},
                   [](Session& session) { session.change_transport([](Transport& now) { now.loop = !now.loop; }); },
                   can_seek,
                   [](const Session& session) { return session.can_seek() && session.status.transport.loop; }};
const Command mute{"Mute",
                   {'M'},
                   [](Session& session) { session.change_transport([](Transport& now) { now.muted = !now.muted; }); },
                   [](const Session& session) { return session.status.has_sound; },
                   [](const Session& session) { return session.status.transport.muted; }};

}  // namespace filterdeck::command
