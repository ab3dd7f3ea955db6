#include "ui/model/preview.hpp"

#include <algorithm>

#include "core/filters/required.hpp"
#include "core/playback/outline.hpp"
#include "ui/widgets/text.hpp"

namespace filterdeck {
namespace {

bool runs(const Document& document, int index) {
    return document.solo() ? document.solo() == index : !document.cards()[index].filter.bypassed;
}

/// How many of the chain's filters the picture shows. Later ones could move what a tool points at.
int shown_length(const Document& document, const View& view) {
    if (const std::optional<int> index = picking_filter(document, view)) return *index;
    if (const std::optional<int> index = handled_filter(document, view)) {
        return outlines_lie_on_input(document.cards()[*index].filter) ? *index : *index + 1;
    }
    const std::optional<int> index = probed_filter(document, view);
    return index ? *index + 1 : static_cast<int>(document.cards().size());
}

}  // namespace

bool has_kernel(const Filter& filter) {
    return std::ranges::count(filter.type->parameters, ParameterType::kernel, &Parameter::type) > 0;
}

std::optional<int> probed_filter(const Document& document, const View& view) {
    if (view.tool != Tool::probe) return std::nullopt;
    std::optional<int> found;
    for (int index = 0; index < std::ssize(document.cards()); ++index) {
        if (!runs(document, index) || !has_kernel(document.cards()[index].filter)) continue;
        found = index;
        if (index == document.selected()) break;
    }
    return found;
}

std::optional<int> handled_filter(const Document& document, const View& view) {
    const std::optional<int> index = document.selected();
    const bool handled = view.tool == Tool::handles && index && can_have_outlines(document.cards()[*index].filter);
    return handled ? index : std::nullopt;
}

const Parameter* pickable_color(const Filter& filter) {
    const auto found = std::ranges::find(filter.type->parameters, ParameterType::color, &Parameter::type);
    return found != filter.type->parameters.end() ? &*found : nullptr;
}

std::optional<int> picking_filter(const Document& document, const View& view) {
    const std::optional<int> index = document.selected();
    const bool picking =
        view.tool == Tool::pick_color && index && pickable_color(document.cards()[*index].filter) != nullptr;
    return picking ? index : std::nullopt;
}

Look preview_look(const Document& document, const View& view) {
    Look look{document.chain()};
    const int length = shown_length(document, view);
    for (int index = 0; index < std::ssize(look.chain); ++index) {
        look.chain[index].bypassed = index >= length || !runs(document, index);
    }
    bypass_unfinished(look.chain);
    if (view.original_held) {
        look.reference = Chain{};
    } else if (view.compare != Compare::off) {
        look.reference = view.pinned.value_or(Chain{});
        bypass_unfinished(*look.reference);
    }
    if (const std::optional<int> index = probed_filter(document, view)) {
        look.probed = Chain(look.chain.begin(), look.chain.begin() + *index);
    }
    return look;
}

std::string preview_caption(const Document& document, const View& view) {
    const auto title = [&](int index) { return title_of(document.cards()[index].filter.type->name); };
    if (const std::optional<int> index = document.solo()) return title(*index) + " alone";
    const int length = shown_length(document, view);
    return length < std::ssize(document.cards()) ? "Before " + title(length) : "";
}

}  // namespace filterdeck
