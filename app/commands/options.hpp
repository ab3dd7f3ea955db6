#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "app/media/input.hpp"

namespace filterdeck {

enum class BackendChoice : std::uint8_t { automatic, cuda, cpu };

/// What every command takes.
struct CommonOptions {
    BackendChoice backend = BackendChoice::automatic;
    SourceOptions source{};  ///< Holds `--decoder` and `--device`.
    std::optional<long> frames{};
    std::string stats{};  ///< The file for write_stats; empty for none.
};

}  // namespace filterdeck
