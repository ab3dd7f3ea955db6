#pragma once

#include "ui/widgets/box.hpp"

/// The parts of the window that keep nothing between frames.
namespace filterdeck {

struct Session;

void menu_bar(Session& session);
void view_bar(Session& session);
void status_bar(Session& session);
void cost_plot(const Session& session, Box box);

/// Stacked upward from the bottom of `area`.
void notice_stack(Session& session, Box area);

/// Runs the command whose key was pressed, if one was.
void obey_keys(Session& session);

}  // namespace filterdeck
