#include "core/playback/look_faces.hpp"

#include "core/faces/face_areas.hpp"
#include "core/faces/live_faces.hpp"
#include "core/plan/planner.hpp"
#include "core/playback/shown_faces.hpp"

namespace filterdeck {

Frame with_faces(Frame frame, const Look& look, bool fresh, Seat& seat, Backend& backend, SideInputs* side_inputs) {
    using Care = LiveFaces::Care;
    std::optional<Care> care;
    std::vector<ChosenFace> choices;
    const auto ask = [&](const Chain& chain, Care least) {
        if (!needs_faces(chain)) return;
        care = std::max(care.value_or(least), least);
        std::ranges::copy(chosen_faces(chain), std::back_inserter(choices));
    };
    // A frame that has come to rest shows at once, and is then searched with care.
    const Care for_the_eye = seat.resting && !fresh ? Care::thorough : Care::preview;
    ask(look.chain, for_the_eye);
    if (seat.selected) {
        if (look.reference) ask(*look.reference, for_the_eye);
        for (const Tap& tap : look.taps) {
            if (fresh || tap.takes_edits) ask(tap.chain, tap.single || seat.resting ? Care::thorough : Care::output);
        }
    }

    seat.unsettled = care && care != Care::thorough;
    if (!care) {
        // This frees the detector, and gives one that failed another chance.
        seat.faces.reset();
        return frame;
    }
    if (!seat.faces) {
        seat.faces = std::make_shared<LiveFaces>(
            backend, [side_inputs] { return side_inputs ? side_inputs->face_finder() : nullptr; });
    }
    frame.faces = seat.faces->of(frame, *care, choices);
    return frame;
}

std::shared_ptr<const ShownFaces> shown_faces(const Frame& frame, const Chain& chain, const Seat& seat,
                                              SideInputs* side_inputs) {
    if (!seat.faces) return nullptr;
    auto shown = std::make_shared<ShownFaces>(ShownFaces{.trouble = seat.faces->trouble()});
    if (!frame.faces || !seat.selected) return shown;
    const Plan plan = plan_chain(frame, chain, side_inputs);
    for (const PlacedFace& placed : faces_in(plan, plan.result)) {
        if (placed.input == 0) shown->all.emplace_back(*placed.face).area = placed.area;
    }
    return shown;
}

}  // namespace filterdeck
