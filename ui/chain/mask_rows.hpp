#pragma once

#include "ui/session.hpp"

namespace filterdeck {

/// The rows of a card that say where and when the filter at `index` applies.
void mask_rows(Session& session, int index);

}  // namespace filterdeck
