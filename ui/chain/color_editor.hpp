#pragma once

#include "ui/session.hpp"

namespace filterdeck {

/// A square of the colour, or an empty one if it is unset. A click opens a palette.
void color_swatch(Value& value);

/// Starts or ends picking a colour on the picture, for the filter with card `card_id`.
void pipette_button(Session& session, int card_id);

}  // namespace filterdeck
