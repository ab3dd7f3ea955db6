#pragma once

#include "ui/code/code_desk.hpp"
#include "ui/widgets/box.hpp"

namespace filterdeck {

/// A custom filter's file, its state, and the button for the editor.
void code_rows(Session& session, const Card& card, const Parameter& parameter);

/// While the editor is open, it takes its pane from the left of `rest`.
void code_pane(Session& session, Box& rest);

/// A field for code that fills the rest of the window, with line numbers, colours, and the faulty lines marked.
/// Gives the text when the user has changed it.
std::optional<std::string> code_field(const Draft& draft, const std::vector<Diagnostic>& faults);

}  // namespace filterdeck
