#include "core/plan/region.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace filterdeck {
namespace {

/// Left, top, right and bottom, in pixels.
using Edges = std::array<double, 4>;

Edges edges_of(const Place& place, Size size) {
    const auto pixels = [](Length value, int side) { return value.percent ? value.amount * side / 100 : value.amount; };
    const double left = pixels(place.x, size.width);
    const double top = pixels(place.y, size.height);
    return {left, top, left + pixels(place.width, size.width), top + pixels(place.height, size.height)};
}

Rect touched(const Edges& edges) {
    constexpr double rounding = 1e-4;
    const auto first = [](double edge) { return static_cast<int>(std::floor(edge + rounding)); };
    const auto count = [&](double start, double end) {
        return std::max(static_cast<int>(std::ceil(end - rounding)) - first(start), 1);
    };
    const auto [left, top, right, bottom] = edges;
    return {first(left), first(top), count(left, right), count(top, bottom)};
}

Place place_of(Rect bounds, std::optional<Time> time) {
    return {{1.0 * bounds.x}, {1.0 * bounds.y}, {1.0 * bounds.width}, {1.0 * bounds.height}, time};
}

auto first_key_after(const std::vector<Place>& keys, Time time) {
    return std::partition_point(keys.begin(), keys.end(), [time](const Place& key) { return key.time <= time; });
}

/// Keys that are set on a frame get its time to the millisecond, which reads well.
Time key_time(Time frame_time) {
    return std::chrono::round<std::chrono::milliseconds>(std::max(frame_time, Time{}));
}

/// The keys that fall within a frame.
auto keys_within(const std::vector<Place>& keys, Time time, Time duration) {
    const Time last = std::max(key_time(time + duration) - Time(1), key_time(time));
    return std::pair(first_key_after(keys, key_time(time) - Time(1)), first_key_after(keys, last));
}

}  // namespace

Rect bounds_of(const Place& place, Size size) {
    return touched(edges_of(place, size));
}

Figure figure_at(const Region& region, Size size, Time time) {
    const std::vector<Place>& keys = region.places;
    const auto next = first_key_after(keys, time);
    if (next == keys.begin()) return {bounds_of(*next, size), region.shape};
    const Place& last = next[-1];
    if (next == keys.end() || last.time == key_time(time)) return {bounds_of(last, size), region.shape};
    if (next->time == key_time(time)) return {bounds_of(*next, size), region.shape};

    const Time start = last.time.value_or(time);
    const double share = (time - start) / (1.0 * (next->time.value_or(time) - start));
    Edges edges = edges_of(last, size);
    const Edges goal = edges_of(*next, size);
    for (std::size_t edge = 0; edge < edges.size(); ++edge) edges[edge] = std::lerp(edges[edge], goal[edge], share);
    return {touched(edges), region.shape};
}

std::optional<std::size_t> key_within(const Region& region, Time time, Time duration) {
    const auto [first, end] = keys_within(region.places, time, duration);
    return first == end ? std::nullopt : std::optional<std::size_t>(first - region.places.begin());
}

std::optional<Time> neighboring_key(const Region& region, Time time, Time duration, int direction) {
    const auto [first, end] = keys_within(region.places, time, duration);
    if (direction < 0) return first == region.places.begin() ? std::nullopt : first[-1].time;
    return end == region.places.end() ? std::nullopt : end->time;
}

void move_region(Region& region, Rect bounds, Time time, Time duration) {
    std::vector<Place>& places = region.places;
    if (places.empty() || !region.keyed()) {
        places = {place_of(bounds, {})};
    } else if (const auto key = key_within(region, time, duration)) {
        places[*key] = place_of(bounds, key_time(time));
    } else {
        places.insert(first_key_after(places, key_time(time)), place_of(bounds, key_time(time)));
    }
}

void toggle_key(Region& region, Size size, Time time, Time duration) {
    std::vector<Place>& places = region.places;
    const auto key = key_within(region, time, duration);
    if (!region.keyed()) {
        places[0].time = key_time(time);
    } else if (!key) {
        move_region(region, figure_at(region, size, time).bounds, time, duration);
    } else if (places.size() == 1) {
        places[0].time.reset();
    } else {
        places.erase(places.begin() + static_cast<std::ptrdiff_t>(*key));
    }
}

}  // namespace filterdeck
