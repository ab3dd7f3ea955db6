#include "core/text/cube_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/text/scan.hpp"
#include "core/text/text_file.hpp"

namespace filterdeck {
namespace {

constexpr std::size_t max_cube_bytes = std::size_t{128} << 20;
constexpr int max_cube_side = 129;
constexpr int max_curve_length = 65536;
constexpr double max_magnitude = 1e6;

using Words = std::span<const std::string_view>;

float number(std::string_view word) {
    std::string text(word);
    std::replace(text.begin(), text.end(), ',', '.');
    const auto value = parse_number(text);
    if (!value || std::abs(*value) > max_magnitude) throw Error(excerpt(word) + " is not a number within a million");
    return static_cast<float>(*value);
}

void expect_count(Words words, std::size_t count) {
    if (words.size() != count) throw Error(fmt::format("expected {} numbers, found {}", count, words.size()));
}

Rgb triple(Words words) {
    expect_count(words, 3);
    return {number(words[0]), number(words[1]), number(words[2])};
}

/// A comma separates words, unless the line has other separators and it stands between two digits.
std::vector<std::string_view> words_of(std::string_view line) {
    std::vector<std::string_view> words = split(line, " \t;\"");
    const bool decimal_commas = words.size() > 1 && std::none_of(words.begin(), words.end(), [](std::string_view word) {
                                    return word.starts_with(',') || word.ends_with(',');
                                });
    return decimal_commas ? words : split(line, " \t;\",");
}

class CubeReader {
public:
    void read_line(std::string_view line) {
        const std::vector<std::string_view> words = words_of(line.substr(0, line.find('#')));
        if (words.empty()) return;
        if (is_letter(words[0][0]) && lut_.entries.empty()) return read_keyword(words);
        if (expected_ == 0) throw Error("LUT_3D_SIZE or LUT_1D_SIZE must come before the table");
        if (lut_.entries.size() == expected_) throw Error(fmt::format("the table has over {} rows", expected_));
        const Rgb color = triple(words);
        lut_.entries.push_back({{255 * color.r, 255 * color.g, 255 * color.b}});
    }

    Lut finish() {
        if (expected_ == 0) throw Error("it has no LUT_3D_SIZE or LUT_1D_SIZE, so it is not a .cube file");
        if (lut_.entries.size() < expected_) {
            throw Error(fmt::format("the table has {} rows, but its size needs {}", lut_.entries.size(), expected_));
        }
        for (float Rgb::*channel : {&Rgb::r, &Rgb::g, &Rgb::b}) {
            const float width = high_.*channel - low_.*channel;
            if (width < 1e-6F) throw Error("DOMAIN_MAX must be above DOMAIN_MIN");
            const float cells_per_unit = static_cast<float>(lut_.shape.side - 1) / width;
            lut_.shape.scale.*channel = cells_per_unit / 255;
            lut_.shape.offset.*channel = -(low_.*channel) * cells_per_unit;
        }
        return std::move(lut_);
    }

private:
    void read_keyword(Words words) {
        const std::string keyword = lowercase(words[0]);
        const Words values = words.subspan(1);
        if (keyword == "lut_3d_size" || keyword == "lut_1d_size") {
            read_size(values, keyword == "lut_3d_size");
        } else if (keyword == "domain_min" || keyword == "domain_max") {
            (keyword == "domain_min" ? low_ : high_) = triple(values);
        } else if (keyword == "lut_3d_input_range" || keyword == "lut_1d_input_range") {
            expect_count(values, 2);
            low_.r = low_.g = low_.b = number(values[0]);
            high_.r = high_.g = high_.b = number(values[1]);
        } else if (keyword.starts_with("lut_") || keyword.starts_with("domain")) {
            // Any other line of words is a title; these would change the colours.
            throw Error(excerpt(words[0]) + " is not supported");
        }
    }

    void read_size(Words values, bool cube) {
        if (expected_ != 0) throw Error("a second table, as in a LUT with a shaper, is not supported");
        expect_count(values, 1);
        const int most = cube ? max_cube_side : max_curve_length;
        const float side = number(values[0]);
        if (side < 2 || side > static_cast<float>(most) || side != std::floor(side)) {
            throw Error(fmt::format("the size must be a whole number from 2 to {}, not {}", most, side));
        }
        lut_.shape.side = static_cast<int>(side);
        lut_.shape.cube = cube;
        expected_ = static_cast<std::size_t>(cube ? side * side * side : side);
    }

    Lut lut_{};
    std::size_t expected_ = 0;
    Rgb low_{0, 0, 0};
    Rgb high_{1, 1, 1};
};

}  // namespace

Lut parse_cube(std::string_view text) {
    const std::string plain = plain_punctuation(text);
    CubeReader reader;
    int line_number = 0;
    for (std::string_view rest = plain; !rest.empty();) {
        ++line_number;
        try {
            reader.read_line(take_line(rest));
        } catch (const Error& error) {
            throw Error(fmt::format("line {}: {}", line_number, error.what()));
        }
    }
    return reader.finish();
}

LutFile load_cube(const std::string& path) {
    const std::string text = read_text_file(path, max_cube_bytes);
    try {
        return {path, std::make_shared<const Lut>(parse_cube(text))};
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", path, error.what()));
    }
}

}  // namespace filterdeck
