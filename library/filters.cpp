#include <fmt/core.h>

#include <cmath>
#include <filesystem>

#include "core/error.hpp"
#include "core/text/filter_text.hpp"
#include "core/text/preset.hpp"
#include "core/text/scan.hpp"
#include "library/view_plan.hpp"
#include "library/views.hpp"

namespace filterdeck {
namespace {

template <class Texts>
Chain parse_chain(const Texts& filters) {
    Chain chain;
    for (const std::string_view filter : filters) chain.push_back(parse_filter(filter));
    return chain;
}

/// Refuses what only the program can do, since it needs a decoder or a detector.
Filters::State state_for(Chain chain) {
    check_length(chain);
    bool reads_second = false;
    for (const std::string_view picture : named_pictures(chain)) {
        if (!names_input(picture)) continue;
        // A preset has put its own folder before the name.
        if (lowercase(std::filesystem::path(picture).filename().string()) != library::second_picture) {
            throw UsageError(fmt::format("the library cannot open {}: write '{}' for it, and pass the image to apply()",
                                         excerpt(picture), library::second_picture));
        }
        reads_second = true;
    }
    for (const Filter& filter : chain) {
        if (filter.mask.faces && !filter.bypassed)
            throw UsageError(fmt::format("{}: the library finds no faces: give each as a region", filter.type->name));
    }
    return {std::make_shared<const Chain>(std::move(chain)), reads_second};
}

}  // namespace

Filters::Filters(State state) : state_(std::make_shared<const State>(std::move(state))) {}
Filters::Filters(std::string_view filter) : Filters(state_for({parse_filter(filter)})) {}
Filters::Filters(const std::vector<std::string>& filters) : Filters(state_for(parse_chain(filters))) {}
Filters::Filters(std::initializer_list<std::string_view> filters) : Filters(state_for(parse_chain(filters))) {}

Filters Filters::preset(const std::string& path_or_name) {
    return Filters(state_for(find_preset(path_or_name)));
}

Filters Filters::at(double seconds) const {
    constexpr double latest = 9e9;  // What nanoseconds can count.
    if (!(std::abs(seconds) <= latest)) throw UsageError(fmt::format("{} is no time in seconds", seconds));
    State later = *state_;
    later.time = std::chrono::round<Time>(std::chrono::duration<double>(seconds));
    return Filters(std::move(later));
}

View Filters::result_for(const View& source, const View& second) const {
    library::check_size(source, {"source"});
    if (second.data != nullptr || second.width != 0) library::check_size(second, {"second picture"});
    const Plan plan = library::plan_filters(*this, source, second);
    const auto [size, layout] = plan.images[plan.result];
    const bool red_first = source.format != Format::gray && !library::starts_with_blue(source.format);
    const Format with_alpha = red_first ? Format::rgba : Format::bgra;
    return {nullptr, 0, size.width, size.height, layout == Layout::rgba ? with_alpha : source.format, source.where};
}

}  // namespace filterdeck
