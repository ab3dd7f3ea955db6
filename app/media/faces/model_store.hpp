#pragma once

#include <string>

namespace filterdeck {

struct ModelFile {
    std::string name{};
    std::string url{};
    std::string sha256{};  ///< In lower-case hexadecimal.
    std::size_t bytes = 0;
};

/// The model's checked bytes: from the folder in FILTERDECK_MODELS if that is set, else from the user's cache, to
/// which they are downloaded on first use. Throws an Error that says what to do.
std::string load_model(const ModelFile& model);

}  // namespace filterdeck
