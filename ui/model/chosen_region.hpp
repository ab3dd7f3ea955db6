#pragma once

#include "ui/session.hpp"

namespace filterdeck {

/// The region of the selected filter that the user picked, while outlines show on the picture.
std::optional<RegionId> chosen_region(const Session& session);

/// Selects the filter at `index`, and shows its outlines.
void choose_region(Session& session, int index, std::optional<RegionId> region);

void remove_region(Session& session, int index, RegionId region);

/// False if none is chosen.
bool remove_chosen_region(Session& session);

}  // namespace filterdeck
