#include "core/plan/mask.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <functional>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/plan/region.hpp"
#include "core/text/mask_text.hpp"

namespace filterdeck {
namespace {

constexpr int least_hiding_radius = 16;

/// A figure, and the radius that it asks for.
struct Request {
    Figure figure;
    int radius = 0;
};

/// A window over half as wide as a face, or as tall as a line of text.
int radius_to_hide(Size size) {
    const auto [shorter, longer] = std::minmax(size.width, size.height);
    return std::clamp(std::min(shorter / 2, longer / 4), least_hiding_radius, max_frame_side);
}

/// Whether a pixel of the picture is in the figure. The one nearest its centre is, if any is.
bool meets_picture(const Figure& figure, Size size) {
    const auto [x, y, width, height] = figure.bounds;
    return figure.distance(std::clamp(x + width / 2, 0, size.width - 1),
                           std::clamp(y + height / 2, 0, size.height - 1)) <= 0;
}

/// A region with key frames may be outside the picture at each of them, and cross it between two.
void check_reaches(const Region& region, Size size, std::string_view key) {
    constexpr int looks = 64;
    const std::vector<Place>& places = region.places;
    const auto is_within = [&](const Place& place) {
        return meets_picture({bounds_of(place, size), region.shape}, size);
    };
    if (std::ranges::any_of(places, is_within)) return;
    for (std::size_t next = 1; next < places.size(); ++next) {
        const Time start = places[next - 1].time.value_or(Time{});
        const Time step = (places[next].time.value_or(start) - start) / looks;
        for (int look = 1; look < looks; ++look) {
            if (meets_picture(figure_at(region, size, start + look * step), size)) return;
        }
    }
    throw UsageError(fmt::format("{} {} lies outside the picture, which is {}x{} here", key,
                                 format_place(places.front()), size.width, size.height));
}

/// Strengths stay put as things move, since a mosaic whose grid shifts shimmers and gives more away.
std::vector<Request> requests_of(const MaskSettings& settings, Size size, Time time, std::span<const Rect> faces) {
    std::vector<Request> requests;
    for (const Region& region : settings.regions) {
        int radius = 0;
        for (const Place& key : region.places) radius = std::max(radius, radius_to_hide(bounds_of(key, size).size()));
        requests.push_back({figure_at(region, size, time), radius});
    }
    for (const Rect face : faces) {
        const auto radius = std::bit_ceil(static_cast<unsigned>(radius_to_hide(face.size())));
        if (!face.empty()) requests.push_back({{face, settings.shape}, static_cast<int>(radius)});
    }
    return requests;
}

/// A rectangle that lies against the picture's edge gets no feather along it.
Figure as_hole(Figure figure, Size size, int feather) {
    if (figure.shape != Shape::rectangle || intersect(figure.bounds, Rect::of(size)).empty()) return figure;
    const auto lengthen = [feather](int& start, int& length, int side) {
        if (start + length >= side) length += feather;
        if (start > 0) return;
        start -= feather;
        length += feather;
    };
    lengthen(figure.bounds.x, figure.bounds.width, size.width);
    lengthen(figure.bounds.y, figure.bounds.height, size.height);
    return figure;
}

Mask mask_of(Stencil stencil, Size size, int radius) {
    const auto holds_picture = [whole = Rect::of(size)](const Figure& figure) {
        return figure.shape == Shape::rectangle && intersect(figure.bounds, whole) == whole;
    };
    if (stencil.clear.empty() && std::ranges::any_of(stencil.covered, holds_picture)) return {nullptr, radius};
    return {std::make_shared<const Stencil>(std::move(stencil)), radius};
}

/// A mask for each doubling of strength, the strongest last so that it wins where they overlap.
std::vector<Mask> by_strength(std::vector<Request> requests, const Stencil& holes, Size size, bool strength_follows) {
    std::ranges::stable_sort(requests, std::greater{}, &Request::radius);
    std::vector<Mask> masks;
    for (auto request = requests.begin(); request != requests.end();) {
        const int radius = request->radius;
        Stencil stencil = holes;
        for (; request != requests.end() && (!strength_follows || 2 * request->radius > radius); ++request)
            stencil.covered.push_back(request->figure);
        masks.insert(masks.begin(), mask_of(std::move(stencil), size, radius));
    }
    return masks;
}

}  // namespace

bool is_in_range(const MaskSettings& settings, Time start, Time duration) {
    // Some containers round their times to this.
    constexpr Time rounding = std::chrono::milliseconds(1);
    const Time end = start + std::max(duration - rounding, Time{});
    return (!settings.from || end >= *settings.from) && (!settings.to || start < *settings.to);
}

std::vector<Mask> masks_of(const Filter& filter, Size size, const Frame& frame,
                           const std::optional<std::vector<Rect>>& faces) {
    const MaskSettings& settings = filter.mask;
    if (!settings.has_shapes() && !settings.from && !settings.to) return {Mask{}};
    for (const Region& region : settings.regions) check_reaches(region, size, "region");
    for (const Region& region : settings.clear) check_reaches(region, size, "clear");

    // Even where it changes nothing the filter is lowered, so that its errors and its alpha show from the first frame.
    const auto nowhere = [size] { return mask_of({}, size, least_hiding_radius); };
    if (!is_in_range(settings, frame.time, frame.duration)) return {nowhere()};
    if (settings.faces && !faces) return {Mask{nullptr, radius_to_hide(size)}};

    Stencil stencil{.feather = settings.feather};
    const auto cut = [&](const Figure& figure) { stencil.clear.push_back(as_hole(figure, size, settings.feather)); };
    for (const Region& region : settings.clear) cut(figure_at(region, size, frame.time));
    std::vector<Request> requests =
        requests_of(settings, size, frame.time, settings.faces && faces ? *faces : std::span<const Rect>());
    if (settings.invert || (settings.regions.empty() && !settings.faces)) {
        for (const Request& request : requests) cut(request.figure);
        stencil.covered = {{Rect::of(size)}};
        return {mask_of(std::move(stencil), size, radius_to_hide(size))};
    }
    if (requests.empty()) return {nowhere()};
    const std::string_view strength = filter.type->strength;
    return by_strength(std::move(requests), stencil, size,
                       !strength.empty() && std::holds_alternative<std::monostate>(filter[strength]));
}

}  // namespace filterdeck
