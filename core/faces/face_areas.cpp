#include "core/faces/face_areas.hpp"

namespace filterdeck {

std::optional<std::vector<Rect>> face_areas(const Plan& /*plan*/, ImageId /*picture*/, const Filter& /*filter*/) {
    return std::nullopt;
}

}  // namespace filterdeck
