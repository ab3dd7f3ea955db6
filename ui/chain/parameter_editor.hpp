#pragma once

#include "ui/session.hpp"

namespace filterdeck {

/// A row for a parameter, made from its declaration. True when the user changed `value`.
/// A file that the user picks goes to the parameter of that name on card `card_id`.
bool edit_parameter(Session& session, const Parameter& parameter, Value& value, int card_id);

}  // namespace filterdeck
