#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/mask_settings.hpp"
#include "core/parameter.hpp"

namespace filterdeck {

struct Filter;
class Lowering;

/// A kind of filter. Each is declared in one file of core/filters.
struct FilterType {
    std::string_view name{};
    std::string_view summary{};
    std::vector<Parameter> parameters{};
    bool keeps_size = true;       ///< Only such filters take a mask.
    std::string_view strength{};  ///< The parameter that, left unset, follows the size of what a mask covers.
    void (*lower)(const Filter& filter, Lowering& lowering) = nullptr;

    /// Throws a UsageError with the nearest name if there is no such parameter.
    std::size_t index_of(std::string_view parameter) const;
};

/// A filter as the user set it.
struct Filter {
    const FilterType* type = nullptr;
    std::vector<Value> values;  ///< One for each of the type's parameters.
    MaskSettings mask;
    bool bypassed = false;

    /// With every parameter at its default.
    explicit Filter(const FilterType& filter_type);

    Value& operator[](std::string_view parameter);
    const Value& operator[](std::string_view parameter) const;
    bool operator==(const Filter&) const = default;

    template <class T>
    const T& get(std::string_view parameter) const {
        return std::get<T>((*this)[parameter]);
    }

    /// Nothing if the parameter is unset.
    template <class T>
    std::optional<T> get_if_set(std::string_view parameter) const {
        const T* value = std::get_if<T>(&(*this)[parameter]);
        return value ? std::optional(*value) : std::nullopt;
    }

    /// A choice as its place among the parameter's choices.
    template <class Enum>
    Enum choice(std::string_view parameter) const {
        return static_cast<Enum>(choice_index(parameter));
    }

private:
    std::size_t choice_index(std::string_view parameter) const;
};

using Chain = std::vector<Filter>;

/// Throws a UsageError if the chain has more filters than the limit.
void check_length(const Chain& chain);

/// The value of a picture parameter that stands for the unfiltered frame.
inline constexpr std::string_view source_picture = "source";

/// Whether the value of a picture parameter is an INPUT, not a colour or `source`.
bool names_input(std::string_view picture);

/// The values of the picture parameters of the filters that are not bypassed.
std::vector<std::string_view> named_pictures(const Chain& chain);

std::span<const FilterType* const> filter_types();

/// Throws a UsageError with the nearest name if there is no such filter.
const FilterType& find_filter_type(std::string_view name);

}  // namespace filterdeck
