#pragma once

#include <memory>

#include "app/media/faces/model_store.hpp"
#include "core/faces/face_finder.hpp"

namespace filterdeck {

ModelFile yunet_model();

/// The one finder that all its users share, with a thread for each core. Throws a FaceError if there is no model.
std::shared_ptr<FaceFinder> shared_face_finder();

}  // namespace filterdeck
