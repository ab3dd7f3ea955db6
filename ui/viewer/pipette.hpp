#pragma once

#include "ui/session.hpp"
#include "ui/viewer/placement.hpp"

namespace filterdeck {

/// While a filter picks a colour: shows the one under the mouse, and gives it to the filter on a click.
/// The viewer must be the last item.
void use_pipette(Session& session, const Placement& placement, Box area);

}  // namespace filterdeck
