#include "ui/code/recovery.hpp"

#include <fmt/core.h>

#include "ui/grid/grid.hpp"
#include "ui/model/files.hpp"

namespace filterdeck {

Restart prepare_restart(Session& session, const Crash& crash) {
    Chain chain = session.document.chain();
    const std::string cause = crash.message(chain);
    Restart restart{.notice = cause + ". filterdeck started again with it bypassed.",
                    .paused = !session.status.transport.playing};

    // Neither starts again by itself: the filter that is now bypassed may have hidden something.
    if (const auto& recording = session.live.recording.output) {
        const LiveStatus end = recording->finish();
        if (end.frames > 0) restart.notice += fmt::format(" The recording was ended: {}.", short_name(end.name));
    }
    if (session.live.virtual_camera) restart.notice += " The virtual camera is off.";
    if (session.export_job) restart.notice += fmt::format(" {} was not exported.", session.export_job->name());

    for (Filter& filter : chain) {
        const CodeFile* file = code_of(filter);
        filter.bypassed = filter.bypassed || (file && crash.blames(*file->code));
    }
    try {
        session.settings.window = session.window.size();
        save_settings(session.settings, session.code_desk->as_saved(chain));
    } catch (const Error& error) {
        throw Error(fmt::format("{}; the chain was not saved: {}", cause, error.what()));
    }
    for (const Tile& tile : session.grid.tiles()) {
        if (!tile.status.input.empty()) restart.inputs.push_back(tile.status.input);
    }
    return restart;
}

}  // namespace filterdeck
