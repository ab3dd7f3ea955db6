#include "ui/live/live_desk.hpp"

#include <fmt/core.h>

#include "ui/model/wording.hpp"

namespace filterdeck {
namespace {

/// Empty if it has not failed.
std::string failure_of(const LiveStatus& status) {
    try {
        if (status.failure) std::rethrow_exception(status.failure);
    } catch (const std::exception& error) {
        return error.what();
    }
    return {};
}

std::string recording_outcome(const LiveStatus& status) {
    if (status.failure) return failure_of(status) + (status.frames > 0 ? ". What came before is kept" : "");
    if (status.frames == 0) return "No picture came, so nothing was recorded";
    const std::string dropped = status.dropped > 0 ? fmt::format("; frames dropped: {}", status.dropped) : "";
    return fmt::format("Recorded {} to {}{}", clock_text(status.length, false), status.name, dropped);
}

}  // namespace

LiveDesk::~LiveDesk() {
    if (recording) fmt::print(stderr, "filterdeck: {}\n", recording_outcome(recording.output->finish()));
    for (const Line* line : {&snapshot, &virtual_camera}) {
        if (*line) line->output->finish();
    }
}

void LiveDesk::follow(Notices& notices) {
    for (Line* line : {&recording, &snapshot, &virtual_camera}) {
        if (!*line) continue;
        const bool was_open = line->status.packing.has_value();
        const LiveStatus& status = line->status = line->output->status();
        changed_ = changed_ || status.ended || was_open != status.packing.has_value();
        if (line == &virtual_camera && status.packing && !was_open) {
            notices.post(Tone::done, "Other programs can now use the virtual camera " + status.name);
        }
        if (!status.ended) continue;
        if (line == &recording) {
            const Tone tone = status.frames > 0 ? Tone::done : Tone::warning;
            notices.post(status.failure ? Tone::error : tone, recording_outcome(status));
        } else if (status.failure) {
            notices.post(Tone::error, failure_of(status));
        } else if (line == &snapshot) {
            notices.post(Tone::done, "Saved " + status.name);
        }
        for (const std::string& note : status.notes) notices.post(Tone::warning, note);
        *line = {};
    }
}

std::vector<Tap> LiveDesk::taps(const Chain& chain) const {
    std::vector<Tap> taps;
    for (const Line* line : {&virtual_camera, &recording, &snapshot}) {
        if (!*line || !line->status.packing) continue;
        taps.push_back({.chain = chain,
                        .packing = *line->status.packing,
                        .take = [output = line->output](Frame frame) { output->take(std::move(frame)); },
                        .takes_edits = line != &recording,
                        .single = line == &snapshot});
    }
    return taps;
}

}  // namespace filterdeck
