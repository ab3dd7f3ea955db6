#pragma once

#include <memory>
#include <string>

#include "core/backend.hpp"
#include "core/source.hpp"

namespace filterdeck {

/// The stills of a folder or of a numbered sequence, as a video of 25 frames a second.
std::unique_ptr<Source> open_still_sequence(const std::string& input, Backend& backend);

}  // namespace filterdeck
