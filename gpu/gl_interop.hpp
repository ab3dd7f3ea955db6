#pragma once

#include <memory>

#include "core/backend.hpp"

namespace filterdeck::gpu {

/// Registers a texture of the current GL context with `device`. Throws an Error where GL runs on another GPU.
std::unique_ptr<SharedTexture> register_gl_texture(int device, unsigned gl_texture);

}  // namespace filterdeck::gpu
