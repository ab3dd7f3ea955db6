#pragma once

#include <string>

#include "core/faces/faces.hpp"

namespace filterdeck {

/// The source's faces where they lie in a filtered picture, for the window to outline.
struct ShownFaces {
    std::vector<Face> all{};
    std::string trouble{};  ///< If set, why none can be found; filters with faces then cover everything.
};

}  // namespace filterdeck
