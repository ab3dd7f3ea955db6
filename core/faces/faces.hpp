#pragma once

#include <vector>

#include "core/faces/face_box.hpp"
#include "core/filter.hpp"

namespace filterdeck {

/// A face on one frame.
struct Face {
    FaceBox area{};  ///< What to cover, in the upright source: the face, a margin, and the doubt about its place.
    long track = 0;  ///< The same from frame to frame.
    ChosenFace first_seen{};              ///< The earliest place that is surely the same person's,
    ChosenFace last_seen{};               ///< and the nearest in time.
    std::vector<ChosenFace> chosen_as{};  ///< Those of the user's choices that mean this face.
};

/// All that is to be covered on one frame.
struct Faces {
    std::vector<Face> all;
};

/// Whether a filter that runs has `faces=true`.
bool needs_faces(const Chain& chain);

/// The faces that any of the filters leaves clear.
std::vector<ChosenFace> chosen_faces(const Chain& chain);

bool leaves_clear(const Filter& filter, const Face& face);
void set_clear(Filter& filter, const Face& face, bool clear);

}  // namespace filterdeck
