#pragma once

#include <memory>

#include "core/source.hpp"

namespace filterdeck {

/// For one source among several. A file that a filter names follows this source's time, so it comes from `own`.
/// A camera, a stream or a pipe can be opened only once, so it comes from `shared`, which must outlive the result.
std::unique_ptr<SideInputs> side_inputs_of_one_source(std::unique_ptr<SideInputs> own, SideInputs& shared);

}  // namespace filterdeck
