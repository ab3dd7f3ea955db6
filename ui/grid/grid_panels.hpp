#pragma once

#include "ui/commands/command.hpp"
#include "ui/gl/picture_painter.hpp"

namespace filterdeck {

namespace command {

extern const Commands sources;
extern const Command show_alone;

}  // namespace command

/// Lays the tiles out in `box`, with their names and problems, and adds their pictures to `layers`.
void draw_grid(Session& session, Box box, std::vector<PictureLayer>& layers);

/// For the view bar: which source shows alone, and the way back to all of them.
void all_sources_button(Session& session);

/// Throws an Error while a recording or the virtual camera takes the selected source, which a stray click must not
/// change for another.
void check_selection_is_free(const Session& session);

void select_source(Session& session, int tile);

}  // namespace filterdeck
