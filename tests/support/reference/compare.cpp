#include "tests/support/reference/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "core/overloaded.hpp"
#include "tests/support/host_image.hpp"
#include "tests/support/reference/reference.hpp"

namespace filterdeck::test {
namespace {

/// What comparing some pixels has found.
class Tally {
public:
    /// Channels run from 0 to `greatest`.
    void compare(Point at, Bytes got, const Expected& expected, int channels, int greatest = 255) {
        const auto rounded = [greatest](double value) {
            return (static_cast<int>(2 * std::clamp<double>(value, 0, greatest)) + 1) / 2;
        };
        ++checked_;
        for (int channel = expected.any_color ? 3 : 0; channel < channels; ++channel) {
            const int tolerance = channel == 3 && expected.exact_alpha ? 0 : expected.tolerance;
            const int least = rounded(expected.low[channel]) - tolerance;
            const int most = rounded(expected.high[channel]) + tolerance;
            if (got[channel] < least || got[channel] > most) return add_bad(at, got, expected, channel, {least, most});
            // Correct rounding leaves these with no error at all, whatever the picture is.
            const int nearest = rounded(expected.exact[channel]);
            const double fraction = std::abs(expected.exact[channel] - nearest);
            if (most - least == 2 && fraction > 0.01 && fraction < 0.4) {
                error_sum_ += got[channel] - nearest;
                ++error_count_;
            }
        }
    }

    void add(const Tally& other) {
        if (bad_ == 0) first_ = other.first_;
        include(other.least_, other.most_);
        bad_ += other.bad_;
        checked_ += other.checked_;
        error_sum_ += other.error_sum_;
        error_count_ += other.error_count_;
    }

    std::string fault() const {
        if (bad_ > 0) {
            return fmt::format("{}; {} of {} checked are bad, within x {}..{} y {}..{}", first_, bad_, checked_,
                               least_.x, most_.x, least_.y, most_.y);
        }
        if (error_count_ < 1000 || std::abs(error_sum_) < error_count_ / 5) return {};
        return fmt::format("rounding is biased by {:.2f} over {} values", 1.0 * error_sum_ / error_count_,
                           error_count_);
    }

private:
    void include(Point least, Point most) {
        least_ = {std::min(least_.x, least.x), std::min(least_.y, least.y)};
        most_ = {std::max(most_.x, most.x), std::max(most_.y, most.y)};
    }

    void add_bad(Point at, Bytes got, const Expected& expected, int channel, std::array<int, 2> range) {
        include(at, at);
        if (bad_++ > 0) return;
        const Pixel& want = expected.exact;
        first_ = fmt::format("at ({},{}) got {},{},{},{} want {:.2f},{:.2f},{:.2f},{:.2f} (channel {} in {}..{})", at.x,
                             at.y, got[0], got[1], got[2], got[3], want[0], want[1], want[2], want[3], channel,
                             range[0], range[1]);
    }

    std::string first_;
    Point least_{1 << 30, 1 << 30};
    Point most_{-1, -1};
    long bad_ = 0;
    long checked_ = 0;
    long error_sum_ = 0;
    long error_count_ = 0;
};

Tally compare_area(ImageView result, Point origin, Rect area, const Reference& reference) {
    Tally tally;
    for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; ++x) {
            Expected expected = reference(origin.x + x, origin.y + y);
            if (result.layout == Layout::rgbx) {
                expected.exact[3] = expected.low[3] = expected.high[3] = 255;
                expected.exact_alpha = true;
            }
            tally.compare({x, y}, pixel_at(result, x, y), expected, bytes_per_pixel(result.layout));
        }
    }
    return tally;
}

/// Roughly what the reference spends on a pixel, in multiplications of one.
int cost_per_pixel(const Op& op) {
    const auto square = [](int radius) { return (2 * radius + 1) * (2 * radius + 1); };
    return std::visit(Overloaded{[](const Convolve& dense) { return dense.kernel.width * dense.kernel.height; },
                                 [&](const Median& median) { return 3 * square(median.radius); },
                                 [&](const Extreme& extreme) { return 3 * square(extreme.radius); },
                                 [&](const Bilateral& bilateral) { return 4 * square(bilateral.radius); },
                                 [](const Warp& warp) { return warp.method == Interpolation::cubic ? 800 : 200; },
                                 [](const auto&) { return 1; }},
                      op);
}

/// All of `size`, in strips for several threads; if that costs too much, squares and lines that cross every tile.
std::vector<Rect> areas_to_check(Size size, int cost) {
    const long pixels = static_cast<long>(size.width) * size.height;
    const bool huge = pixels > 2'000'000;
    std::vector<Rect> areas;
    if (!huge && pixels * cost < 30'000'000) {
        const int width = pixels < 20'000 ? size.width : divide_up(size.width, 6);
        for (int x = 0; x < size.width; x += width) areas.push_back({x, 0, width, size.height});
    } else {
        const int side = cost > 3000 ? 8 : 32;
        for (int index = 0; index < 9; ++index) {
            areas.push_back(
                {(size.width - side) * (index % 3) / 2, (size.height - side) * (index / 3) / 2, side, side});
        }
        if (!huge) {
            areas.push_back({0, size.height / 3, size.width, side / 8});
            areas.push_back({size.width / 3, 0, side / 8, size.height});
        }
    }
    for (Rect& area : areas) area = intersect(area, Rect::of(size));
    return areas;
}

std::string compare_areas(const std::vector<Rect>& areas, const std::function<Tally(Rect)>& compare) {
    std::vector<std::future<Tally>> parts;
    parts.reserve(areas.size());
    for (const Rect area : areas) {
        parts.push_back(std::async(parts.empty() ? std::launch::deferred : std::launch::async, compare, area));
    }
    Tally total;
    for (auto& part : parts) total.add(part.get());
    return total.fault();
}

Tally compare_op(const Op& op, const Job& job, Rect area) {
    const Rect in_result{job.origin.x + area.x, job.origin.y + area.y, area.width, area.height};
    return compare_area(job.target, job.origin, area, reference_for(op, job, in_result));
}

}  // namespace

std::string find_fault(const Op& op, const Job& job) {
    return compare_areas(areas_to_check(job.target.size(), cost_per_pixel(op)),
                         [&](Rect area) { return compare_op(op, job, area); });
}

std::string find_fault(const Op& op, const Job& job, Rect area) {
    return compare_op(op, job, area).fault();
}

std::string find_unpack_fault(const Frame& frame, ImageView result) {
    return compare_areas(areas_to_check(result.size(), 1),
                         [&](Rect area) { return compare_area(result, {}, area, unpacked_reference(frame)); });
}

std::string find_pack_fault(ImageView source, const Frame& result) {
    const FormatInfo& info = describe(result.format);
    const int components = info.has_alpha || result.format == PixelFormat::rgbx ? 4 : 3;
    const int tolerance = info.yuv || (source.layout == Layout::rgba && !info.has_alpha) ? 1 : 0;
    return compare_areas(areas_to_check(result.size, 1), [&](Rect area) {
        Tally tally;
        for (int index = 0; index < area.width * area.height; ++index) {
            const Point at{area.x + index % area.width, area.y + index / area.width};
            Bytes got = {};
            Pixel wanted = {};
            for (int component = 0; component < components; ++component) {
                got[component] = sample_at(result, component, at.x, at.y);
                wanted[component] = packed_sample(source, result, component, at.x, at.y);
            }
            tally.compare(at, got, {.exact = wanted, .tolerance = tolerance, .exact_alpha = true}, components,
                          (1 << info.bits) - 1);
        }
        return tally;
    });
}

std::string find_difference(ImageView got, ImageView wanted) {
    if (got.size() != wanted.size()) return "the sizes differ";
    return compare_area(got, {}, Rect::of(got.size()),
                        [wanted](int x, int y) {
                            const Bytes bytes = pixel_at(wanted, x, y);
                            return Expected{.exact = {1.0 * bytes[0], 1.0 * bytes[1], 1.0 * bytes[2], 1.0 * bytes[3]},
                                            .tolerance = 0};
                        })
        .fault();
}

}  // namespace filterdeck::test
