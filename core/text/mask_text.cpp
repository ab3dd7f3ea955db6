#include "core/text/mask_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/text/scan.hpp"
#include "core/text/time_text.hpp"

namespace filterdeck {
namespace {

constexpr double max_region_length = 1e6;
constexpr int max_feather = 1000;
constexpr std::string_view all_mask_keys[] = {"region",  "clear",  "clear-face", "faces", "shape",
                                              "feather", "invert", "from",       "to"};

std::string_view name_of(Shape shape) {
    return mask_parameter("shape").choices[static_cast<std::size_t>(shape)];
}

Shape parse_shape(std::string_view text) {
    if (lowercase(trim(text)) == "rect") return Shape::rectangle;
    const Value name = parse_value(mask_parameter("shape"), text);
    return std::get<std::string>(name) == name_of(Shape::ellipse) ? Shape::ellipse : Shape::rectangle;
}

/// Nothing unless the text is `count` lengths.
std::optional<std::vector<Length>> parse_lengths(std::string_view text, std::size_t count) {
    std::vector<Length> lengths;
    for (const std::string_view word : split(text, ", \t")) {
        const bool percent = word.ends_with('%');
        const auto amount = parse_number(word.substr(0, word.size() - (percent ? 1 : 0)));
        // A percentage of the widest picture must still fit an int.
        if (!amount || std::abs(*amount) > max_region_length) return std::nullopt;
        lengths.push_back({*amount, percent});
    }
    return lengths.size() == count && !has_empty_item(text) ? std::optional(lengths) : std::nullopt;
}

Place parse_place(std::string_view text) {
    const std::size_t at = text.find('@');
    const auto lengths = parse_lengths(text.substr(0, at), 4);
    if (!lengths || (*lengths)[2].amount <= 0 || (*lengths)[3].amount <= 0)
        throw UsageError("region must be X,Y,W,H in pixels or percentages, with W and H above 0, not " + excerpt(text));
    Place place{(*lengths)[0], (*lengths)[1], (*lengths)[2], (*lengths)[3]};
    if (at != std::string_view::npos) place.time = parse_mask_time("a key frame's time", text.substr(at + 1));
    return place;
}

/// A line of key frames without the quotes, semicolons and empty last cells that a spreadsheet saves it with.
std::string without_cell_marks(std::string_view line) {
    std::string row(line);
    std::erase(row, '"');
    row.erase(row.find_last_not_of(",; \t") + 1);
    if (row.find(',') == std::string::npos && std::ranges::count(row, '@') <= 1) std::ranges::replace(row, ';', ',');
    return row;
}

bool is_title(std::string_view row) {
    if (std::ranges::none_of(row, is_digit)) return true;
    return (is_letter(row.front()) || row.front() == '#') && row.find('@') == std::string_view::npos;
}

void put_in_order(std::vector<Place>& keys) {
    if (keys.size() == 1) return;
    if (const auto bare = std::ranges::find(keys, std::optional<Time>(), &Place::time); bare != keys.end()) {
        throw UsageError(
            fmt::format("the key frame {} needs @TIME; for another region, repeat region=", format_place(*bare)));
    }
    std::ranges::sort(keys, {}, &Place::time);
    if (const auto twin = std::ranges::adjacent_find(keys, {}, &Place::time); twin != keys.end())
        throw UsageError(fmt::format("the key frame {} has the time of another", format_place(*twin)));
}

ChosenFace parse_chosen_face(std::string_view text) {
    const std::size_t at = text.find('@');
    const auto point = parse_lengths(text.substr(0, at), 2);
    if (!point || std::ranges::any_of(*point, &Length::percent))
        throw UsageError("clear-face must be X,Y@TIME in pixels, not " + excerpt(text));
    const Time time = at == std::string_view::npos ? Time{} : parse_mask_time("clear-face's time", text.substr(at + 1));
    return {(*point)[0].amount, (*point)[1].amount, time};
}

template <class Item>
void add_within_limit(std::vector<Item>& items, Item item) {
    if (items.size() == max_regions) throw UsageError(fmt::format("at most {} regions", max_regions));
    items.push_back(std::move(item));
}

}  // namespace

std::span<const std::string_view> mask_keys() {
    return all_mask_keys;
}

const Parameter& mask_parameter(std::string_view key) {
    static const Parameter parameters[] = {
        flag_parameter("faces", "Applies the filter to every face."),
        choice_parameter("shape", {"rectangle", "ellipse"}, "The shape of faces, and of regions that name none."),
        integer_parameter("feather", 0, {0, max_feather}, "Pixels over which the filter fades beyond what it covers."),
        flag_parameter("invert", "Applies the filter everywhere but in the regions and faces."),
    };
    return *std::ranges::find(parameters, key, &Parameter::name);
}

MaskSettings parse_mask(std::span<const MaskSetting> settings) {
    const auto single = [settings](std::string_view key) -> const std::string* {
        if (std::ranges::count(settings, key, &MaskSetting::first) > 1)
            throw UsageError(fmt::format("{} is given twice", key));
        const auto found = std::ranges::find(settings, key, &MaskSetting::first);
        return found == settings.end() ? nullptr : &found->second;
    };
    const auto value = [&](std::string_view key) {
        const std::string* text = single(key);
        return text ? parse_value(mask_parameter(key), *text) : mask_parameter(key).default_value;
    };
    MaskSettings mask{.faces = std::get<bool>(value("faces")),
                      .feather = std::get<int>(value("feather")),
                      .invert = std::get<bool>(value("invert"))};
    if (const std::string* text = single("shape")) mask.shape = parse_shape(*text);
    if (const std::string* text = single("from")) mask.from = parse_mask_time("from", *text);
    if (const std::string* text = single("to")) mask.to = parse_mask_time("to", *text);
    check_time_range(mask);
    for (const auto& [key, text] : settings) {
        if (key == "region") add_within_limit(mask.regions, parse_region(text, mask.shape));
        if (key == "clear") add_within_limit(mask.clear, parse_region(text, mask.shape));
        if (key == "clear-face") add_within_limit(mask.clear_faces, parse_chosen_face(text));
    }
    return mask;
}

std::string format_mask(const MaskSettings& mask) {
    std::string text;
    for (const Region& region : mask.regions) text += ":region=" + format_region(region, mask.shape);
    if (mask.faces) text += ":faces=true";
    for (const Region& region : mask.clear) text += ":clear=" + format_region(region, mask.shape);
    for (const ChosenFace& face : mask.clear_faces)
        text += fmt::format(":clear-face={},{}@{}", face.x, face.y, format_time(face.time));
    if (mask.shape != Shape::rectangle) text += fmt::format(":shape={}", name_of(mask.shape));
    if (mask.feather > 0) text += fmt::format(":feather={}", mask.feather);
    if (mask.invert) text += ":invert=true";
    if (mask.from) text += ":from=" + format_time(*mask.from);
    if (mask.to) text += ":to=" + format_time(*mask.to);
    return text;
}

Region parse_region(std::string_view text, Shape usual) {
    const std::string plain = plain_punctuation(text);
    std::string_view rest = trim(plain);
    Region region{.shape = usual};
    if (const std::size_t end = rest.find_first_of(":, \t\r\n"); end != std::string_view::npos) {
        const std::string word = lowercase(rest.substr(0, end));
        const bool names_shape = word == "rect" || word == name_of(Shape::rectangle) || word == name_of(Shape::ellipse);
        const bool one_line = rest.find_first_of("\r\n") == std::string_view::npos;
        // A single letter is more likely a mistaken number than a shape, and a word above other lines a title.
        if (names_shape || (one_line && end > 1 && std::ranges::all_of(word, is_letter))) {
            region.shape = parse_shape(rest.substr(0, end));
            rest.remove_prefix(end + 1);
        }
    }
    for (const std::string_view line : split(rest, "\r\n")) {
        const std::string row = without_cell_marks(trim(line));
        // Only above the first place, since a key frame that is passed over could leave something uncovered.
        if (region.places.empty() && line.size() < rest.size() && is_title(row)) continue;
        for (const std::string_view piece : split(row, "/;")) {
            if (!trim(piece).empty()) region.places.push_back(parse_place(trim(piece)));
        }
    }
    if (region.places.empty()) throw UsageError("region must be X,Y,W,H, not " + excerpt(text));
    put_in_order(region.places);
    return region;
}

std::string format_region(const Region& region, Shape usual) {
    std::string text = region.shape == usual ? "" : fmt::format("{}:", name_of(region.shape));
    for (const Place& place : region.places) text += format_place(place) + '/';
    text.pop_back();
    return text;
}

std::string format_place(const Place& place) {
    const auto text = [](Length length) { return fmt::format("{}{}", length.amount, length.percent ? "%" : ""); };
    return fmt::format("{},{},{},{}{}", text(place.x), text(place.y), text(place.width), text(place.height),
                       place.time ? '@' + format_time(*place.time) : "");
}

Time parse_mask_time(std::string_view key, std::string_view text) {
    const std::optional<Time> time = parse_time(std::string(text));
    if (!time) throw UsageError(fmt::format("{} must be seconds, MM:SS or HH:MM:SS, not {}", key, excerpt(text)));
    return *time;
}

void check_time_range(const MaskSettings& mask) {
    if (mask.to && *mask.to <= mask.from.value_or(Time{})) throw UsageError("to must be later than from");
}

}  // namespace filterdeck
