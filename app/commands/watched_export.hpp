#pragma once

#include "app/media/export.hpp"

namespace filterdeck {

/// Runs an export with a progress bar, if standard error is a terminal. Ctrl-C and SIGTERM cancel it.
ExportResult run_watched(Backend& backend, const ExportSettings& settings);

/// From now on such a signal is only noted. A second one ends the process at once.
void catch_interrupts();

/// Whether such a signal has come.
bool was_interrupted();

}  // namespace filterdeck
