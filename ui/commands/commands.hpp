#pragma once

#include "ui/commands/command.hpp"

/// The menus' commands, and by name those that also have a button.
namespace filterdeck::command {

extern const Commands opening, leaving, preset_files;
extern const Command open_file, export_file, list_shortcuts;

extern const Commands chain_edits, filter_edits;
extern const Command undo, redo, add_filter, paste_kernel, solo, remove_filter;

extern const Commands viewing, zooming;
extern const Command pin, probe, handles, faces, histogram, full_screen;
inline constexpr Shortcut hold_for_original{'B'};

extern const Commands playback;
extern const Command play, step_back, step_forward, mark_in, mark_out, loop, mute;
inline constexpr double speeds[] = {0.125, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 4, 8};

}  // namespace filterdeck::command
