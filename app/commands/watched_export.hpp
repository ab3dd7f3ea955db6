#pragma once

#include "app/media/export.hpp"

namespace filterdeck {

/// Runs an export with a progress bar, if standard error is a terminal. Ctrl-C and SIGTERM cancel it.
ExportResult run_watched(Backend& backend, const ExportSettings& settings);

/// Whether such a signal has come.
bool was_interrupted();

}  // namespace filterdeck
