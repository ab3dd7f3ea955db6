#pragma once

#include "core/mask_settings.hpp"

// Where regions are. `size` is that of the picture that enters their filter.
namespace filterdeck {

/// The pixels that a place touches, beyond the picture's edges too.
Rect bounds_of(const Place& place, Size size);

/// A region moves evenly from one key frame to the next, and rests before the first and after the last.
Figure figure_at(const Region& region, Size size, Time time);

/// The key frame that falls within the frame that starts at `time`, as an index into its places.
std::optional<std::size_t> key_within(const Region& region, Time time, Time duration);

/// The time of the nearest key frame after that frame, or before it if `direction` is negative.
std::optional<Time> neighboring_key(const Region& region, Time time, Time duration, int direction);

/// Puts a region at `bounds`: for good, or if it has key frames, with one in the frame that starts at `time`.
void move_region(Region& region, Rect bounds, Time time, Time duration);

/// Adds a key frame where the region is at `time`, or removes the one in that frame.
void toggle_key(Region& region, Size size, Time time, Time duration);

}  // namespace filterdeck
