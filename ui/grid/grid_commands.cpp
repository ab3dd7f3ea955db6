#include <GLFW/glfw3.h>

#include "core/error.hpp"
#include "ui/grid/grid.hpp"
#include "ui/grid/grid_panels.hpp"
#include "ui/model/files.hpp"
#include "ui/session.hpp"

namespace filterdeck {
namespace {

bool has_several(const Session& session) {
    return session.grid.several();
}

template <int Places>
void select_neighbor(Session& session) {
    const int count = session.player.sources();
    select_source(session, (session.grid.selected() + count + Places) % count);
}

void toggle_alone(Session& session) {
    session.grid.shown() ? session.grid.show_alone() : session.grid.show_all(session.view);
}

void choose_another(Session& session) {
    const auto add = [&session](const std::string& path) {
        check_selection_is_free(session);
        session.grid.add({path, [&host = session.host, path] { return host.open(path, {}); }});
        session.grid.show_all(session.view);
    };
    session.file_dialog.ask({"Add a video or a picture", false, folder_of(session.status.input), add});
}

void close_selected(Session& session) {
    check_selection_is_free(session);
    session.grid.close_selected();
}

}  // namespace

namespace command {

const Command add_source{"Add a source…", {'N', true}, choose_another};
const Command close_source{"Close this source", {'W', true}, close_selected, has_several};
const Command next_source{"Next source", {'N'}, select_neighbor<1>, has_several};
const Command previous_source{"Previous source", {.key = 'N', .shift = true}, select_neighbor<-1>, has_several};
const Command show_alone{
    "Show this source alone", {GLFW_KEY_ENTER}, toggle_alone, has_several, [](const Session& session) {
        return has_several(session) && !session.grid.shown();
    }};

constexpr const Command* source_rows[] = {&add_source, &close_source, &next_source, &previous_source, &show_alone};
const Commands sources = source_rows;

}  // namespace command

void check_selection_is_free(const Session& session) {
    if (session.live.recording) throw Error("This source is being recorded: end that to choose another");
    if (session.live.virtual_camera) throw Error("This source goes to the virtual camera: end that to choose another");
}

void select_source(Session& session, int tile) {
    if (tile == session.grid.selected()) return;
    check_selection_is_free(session);
    session.grid.select(tile);
}

}  // namespace filterdeck
