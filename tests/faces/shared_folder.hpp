#pragma once

#include <cstdlib>
#include <string>

namespace filterdeck::test {

/// Holds the model and real faces. Tests that need it are skipped without it.
inline std::string shared_folder() {
    const char* given = std::getenv("FILTERDECK_SHARED");
    return given != nullptr ? given : FILTERDECK_SHARED_DEFAULT;
}

}  // namespace filterdeck::test
