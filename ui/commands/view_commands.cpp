#include <GLFW/glfw3.h>

#include "core/playback/outline.hpp"
#include "ui/commands/commands.hpp"
#include "ui/faces/face_tool.hpp"
#include "ui/session.hpp"
#include "ui/viewer/placement.hpp"

namespace filterdeck::command {
namespace {

template <Compare Wanted>
constexpr Command comparing(const char* label, int key) {
    return {label,
            {key},
            [](Session& session) { session.view.toggle(Wanted); },
            nullptr,
            [](const Session& session) { return session.view.compare == Wanted; }};
}

template <Tool Wanted>
constexpr Command using_tool(const char* label, int key, bool (*enabled)(const Session&) = nullptr) {
    return {label,
            {key},
            [](Session& session) { session.view.toggle(Wanted); },
            enabled,
            [](const Session& session) { return session.view.tool == Wanted; }};
}

void toggle_pin(Session& session) {
    View& view = session.view;
    view.pinned = view.pinned ? std::nullopt : std::optional(session.document.chain());
    if (view.pinned && view.compare == Compare::off) view.compare = Compare::wipe;
}

void toggle_full_screen(Session& session) {
    session.window.toggle_full_screen();
    if (session.window.full_screen()) session.notices.post(Tone::done, "Press Esc to leave full screen");
}

bool selected_has_handles(const Session& session) {
    const std::optional<int> index = session.document.selected();
    return index && can_have_outlines(session.document.cards()[*index].filter);
}

const Command wipe = comparing<Compare::wipe>("Wipe", 'W');
const Command side_by_side = comparing<Compare::side_by_side>("Side by side", 'E');
const Command difference = comparing<Compare::difference>("Difference", 'D');

const Command zoom_in{"Zoom in", {'='},      [](Session& session) { zoom_by(session.view, 1); }, nullptr, nullptr,
                      true,      {'=', true}};
const Command zoom_out{"Zoom out", {'-'},      [](Session& session) { zoom_by(session.view, -1); }, nullptr, nullptr,
                       true,       {'-', true}};
const Command fit{"Fit",
                  {'0', true},
                  [](Session& session) { session.view.zoom.reset(); },
                  nullptr,
                  [](const Session& session) { return !session.view.zoom; }};
const Command actual_size{"Actual pixels",
                          {'1', true},
                          [](Session& session) { session.view.zoom = 1; },
                          nullptr,
                          [](const Session& session) { return session.view.zoom == 1.0F; }};

constexpr const Command* viewing_rows[] = {&wipe,  &side_by_side, &difference, &pin,       nullptr,
                                           &probe, &handles,      &faces,      &histogram, &full_screen};
constexpr const Command* zooming_rows[] = {&zoom_in, &zoom_out, &fit, &actual_size};

}  // namespace

const Commands viewing = viewing_rows;
const Commands zooming = zooming_rows;

const Command pin{"Pin this chain as A", {'K'}, toggle_pin, nullptr, [](const Session& session) {
                      return session.view.pinned.has_value();
                  }};
const Command probe = using_tool<Tool::probe>("Pixel probe", 'P');
const Command handles = using_tool<Tool::handles>("Edit on the picture", 'G', selected_has_handles);
const Command faces = using_tool<Tool::faces>("Outline faces", 'T', has_faces);
const Command histogram{"Histogram",
                        {'H'},
                        [](Session& session) { session.view.histogram = !session.view.histogram; },
                        nullptr,
                        [](const Session& session) { return session.view.histogram; }};
const Command full_screen{
    .label = "Full screen", .shortcut = {'F'}, .run = toggle_full_screen, .other_shortcut = {GLFW_KEY_F11}};

}  // namespace filterdeck::command
