#pragma once

#include "ui/session.hpp"
#include "ui/viewer/placement.hpp"

// What the window shows of faces, and how the user leaves one clear.
namespace filterdeck {

/// Whether a filter of the document has `faces=true`.
bool has_faces(const Session& session);

/// Outlines the faces while the tool is on, and says why none can be found. The last item must be the viewer.
void show_faces(Session& session, const Placement& placement, Box area);

/// The rows under a card's Faces switch.
void face_rows(Session& session, Filter& filter);

}  // namespace filterdeck
