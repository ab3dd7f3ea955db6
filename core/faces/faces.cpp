#include "core/faces/faces.hpp"

namespace filterdeck {

bool needs_faces(const Chain& chain) {
    return std::ranges::any_of(chain, [](const Filter& filter) { return filter.mask.faces && !filter.bypassed; });
}

std::vector<ChosenFace> chosen_faces(const Chain& chain) {
    std::vector<ChosenFace> choices;
    for (const Filter& filter : chain)
        choices.insert(choices.end(), filter.mask.clear_faces.begin(), filter.mask.clear_faces.end());
    return choices;
}

bool leaves_clear(const Filter& filter, const Face& face) {
    return std::ranges::find_first_of(face.chosen_as, filter.mask.clear_faces) != face.chosen_as.end();
}

void set_clear(Filter& filter, const Face& face, bool clear) {
    std::vector<ChosenFace>& choices = filter.mask.clear_faces;
    std::erase_if(choices, [&](const ChosenFace& choice) { return std::ranges::count(face.chosen_as, choice) > 0; });
    if (!clear) return;
    choices.push_back(face.first_seen);
    // An export sees more frames, and may come to doubt between the two that it is the same person.
    if (face.last_seen.time - face.first_seen.time > std::chrono::seconds(1)) choices.push_back(face.last_seen);
}

}  // namespace filterdeck
