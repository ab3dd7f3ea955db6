#pragma once

#include "ui/code/code_desk.hpp"
#include "ui/show_window.hpp"

namespace filterdeck {

/// After a crash: ends the live outputs, and saves the chain as the last one, with the filters to blame bypassed.
/// Throws an Error if it cannot be saved, since starting again would then crash again.
Restart prepare_restart(Session& session, const Crash& crash);

}  // namespace filterdeck
