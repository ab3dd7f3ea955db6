#pragma once

#include "core/playback/look.hpp"
#include "ui/model/document.hpp"
#include "ui/model/view.hpp"

namespace filterdeck {

bool has_kernel(const Filter& filter);

/// The filter whose arithmetic the probe shows: the selected one if it has a kernel, else the last that has.
std::optional<int> probed_filter(const Document& document, const View& view);

/// The filter whose outlines are on the picture.
std::optional<int> handled_filter(const Document& document, const View& view);

/// The parameter that the pipette sets; null if the filter has none.
const Parameter* pickable_color(const Filter& filter);

/// The filter whose colour is being picked, on the picture that enters it.
std::optional<int> picking_filter(const Document& document, const View& view);

/// What the player should make for this view of the document. Filters that the view leaves out are bypassed, so
/// that the chain keeps its numbering.
Look preview_look(const Document& document, const View& view);

/// Says so if the picture leaves out a part of the chain; else empty.
std::string preview_caption(const Document& document, const View& view);

}  // namespace filterdeck
