#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/parameter.hpp"

namespace filterdeck {

struct Filter;
class Lowering;

/// A kind of filter. Each is declared in one file of core/filters.
struct FilterType {
    std::string_view name{};
    std::string_view summary{};
    std::vector<Parameter> parameters{};
    bool keeps_size = true;  ///< Only such filters take regions.
    void (*lower)(const Filter& filter, Lowering& lowering) = nullptr;
};

struct Length {
    double amount = 0;
    bool percent = false;  ///< Of the picture's width or height; else pixels.
    bool operator==(const Length&) const = default;
};

/// A rectangle in the upright picture that enters a filter.
struct Region {
    Length x, y, width, height;
    bool operator==(const Region&) const = default;
};

/// A filter as the user set it.
struct Filter {
    const FilterType* type = nullptr;
    std::vector<Value> values;    ///< One for each of the type's parameters.
    std::vector<Region> regions;  ///< None: the whole picture.
    bool bypassed = false;

    /// With every parameter at its default.
    explicit Filter(const FilterType& filter_type);

    Value& operator[](std::string_view parameter);
    const Value& operator[](std::string_view parameter) const;
    bool operator==(const Filter&) const = default;
};

using Chain = std::vector<Filter>;

std::span<const FilterType* const> filter_types();

/// Throws a UsageError with the nearest name if there is no such filter.
const FilterType& find_filter_type(std::string_view name);

}  // namespace filterdeck
