#include <GLFW/glfw3.h>

#include "core/custom/code.hpp"
#include "ui/commands/commands.hpp"
#include "ui/session.hpp"

namespace filterdeck::command {
namespace {

bool has_selection(const Session& session) {
    return session.document.selected().has_value();
}

int selected_index(const Session& session) {
    return session.document.selected().value();
}

Filter& selected_filter(Session& session) {
    return session.document.cards()[selected_index(session)].filter;
}

template <int Places>
constexpr Command moving(const char* label, int key) {
    return {label,
            {key, true},
            [](Session& session) { session.document.move(selected_index(session), selected_index(session) + Places); },
            [](const Session& session) {
                const int to = has_selection(session) ? selected_index(session) + Places : -1;
                return to >= 0 && to < std::ssize(session.document.cards());
            }};
}

void paste(Session& session) {
    const char* clipboard = ImGui::GetClipboardText();
    session.take_kernel(parse_kernel(clipboard != nullptr ? clipboard : ""));
}

const Command clear{"Remove all filters",
                    {},
                    [](Session& session) { session.document.replace({}); },
                    [](const Session& session) { return !session.document.cards().empty(); }};
const Command bypass{"Bypass",
                     {'B', true},
                     [](Session& session) { selected_filter(session).bypassed ^= true; },
                     has_selection,
                     [](const Session& session) {
                         return has_selection(session) &&
                                session.document.cards()[selected_index(session)].filter.bypassed;
                     }};
const Command duplicate{
    "Duplicate",
    {'D', true},
    [](Session& session) { session.document.insert(selected_index(session) + 1, selected_filter(session)); },
    has_selection};
const Command reset{"Reset",
                    {'R', true},
                    [](Session& session) {
                        Filter fresh(*selected_filter(session).type);
                        // Its file is what a custom filter is.
                        if (const CodeFile* file = code_of(selected_filter(session))) set_code(fresh, *file);
                        selected_filter(session) = std::move(fresh);
                    },
                    has_selection};
const Command move_up = moving<-1>("Move up", GLFW_KEY_UP);
const Command move_down = moving<1>("Move down", GLFW_KEY_DOWN);

constexpr const Command* chain_rows[] = {&undo, &redo, nullptr, &add_filter, &paste_kernel, &clear};
constexpr const Command* filter_rows[] = {&bypass, &solo, &duplicate, &reset, &move_up, &move_down, &remove_filter};

}  // namespace

const Commands chain_edits = chain_rows;
const Commands filter_edits = filter_rows;

const Command undo{"Undo",
                   {'Z', true},
                   [](Session& session) { session.document.undo(); },
                   [](const Session& session) { return session.document.can_undo(); },
                   nullptr,
                   true};
const Command redo{"Redo",
                   {'Z', true, true},
                   [](Session& session) { session.document.redo(); },
                   [](const Session& session) { return session.document.can_redo(); },
                   nullptr,
                   true,
                   {'Y', true}};
const Command add_filter{"Add a filter…",
                         {'A'},
                         [](Session& session) { session.asking = Asking::filter; },
                         [](const Session& session) { return !session.window.full_screen(); }};
const Command paste_kernel{"Paste a kernel", {'V', true}, paste};
const Command solo{"Solo",
                   {'S'},
                   [](Session& session) { session.document.toggle_solo(selected_index(session)); },
                   has_selection,
                   [](const Session& session) {
                       return has_selection(session) && session.document.solo() == selected_index(session);
                   }};
const Command remove_filter{"Remove",
                            {GLFW_KEY_DELETE},
                            [](Session& session) { session.document.remove(selected_index(session)); },
                            has_selection};

}  // namespace filterdeck::command
