#pragma once

#include "core/playback/look_runner.hpp"

namespace filterdeck {

/// `frame` with its faces, if anything in `look` asks for them. Only a frame that no tap takes may run ahead of its
/// own search. `side_inputs` gives the detector, and must outlive `seat`.
Frame with_faces(Frame frame, const Look& look, bool fresh, Seat& seat, Backend& backend, SideInputs* side_inputs);

/// Null unless faces were asked for.
std::shared_ptr<const ShownFaces> shown_faces(const Frame& frame, const Chain& chain, const Seat& seat,
                                              SideInputs* side_inputs);

}  // namespace filterdeck
