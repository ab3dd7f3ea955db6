#pragma once

#include <functional>

#include "core/cpu/scratch.hpp"
#include "core/limits.hpp"
#include "core/ops.hpp"

namespace filterdeck::cpu {

/// The tile for ops that keep nothing from one row to the next.
inline constexpr Size band = {max_frame_side, 32};

/// Cuts `size` into tiles of at most `tile`, and spreads them over the cores.
void for_each_tile(Size size, Size tile, const std::function<void(Rect)>& body);

/// The same for a job's target, each tile being a job of its own.
void for_each_tile(const Job& job, Size tile, const std::function<void(const Job&)>& body);

/// The part of the source that a job reads through a window anchored like a kernel. It may reach past the edges.
Rect footprint(const Job& job, Size window);

/// Reads an area of a picture that may reach past its edges: in place if it does not, else through a copy.
class BorderedReader {
public:
    /// Valid until the next call.
    ImageView read(ImageView picture, Rect area, Border border);

    /// Row `y` of the area.
    const std::uint8_t* row(ImageView picture, Rect area, int y, Border border) {
        return read(picture, {area.x, area.y + y, area.width, 1}, border).data;
    }

private:
    Scratch<std::uint8_t> copy_;
};

void copy_rows(ImageView from, ImageView to);

}  // namespace filterdeck::cpu
