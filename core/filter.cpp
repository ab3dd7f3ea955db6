#include "core/filter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text/color_text.hpp"
#include "core/text/mask_text.hpp"
#include "core/text/scan.hpp"

namespace filterdeck {

std::size_t FilterType::index_of(std::string_view parameter) const {
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        if (parameters[index].name == parameter) return index;
    }
    std::vector<std::string_view> names;
    names.reserve(parameters.size() + mask_keys().size());
    for (const Parameter& known : parameters) names.push_back(known.name);
    if (keeps_size) names.insert(names.end(), mask_keys().begin(), mask_keys().end());
    throw UsageError(fmt::format("there is no parameter {}; did you mean '{}'?", excerpt(parameter),
                                 nearest_name(parameter, names)));
}

Filter::Filter(const FilterType& filter_type) : type(&filter_type) {
    for (const Parameter& parameter : type->parameters) values.push_back(parameter.default_value);
}

Value& Filter::operator[](std::string_view parameter) {
    return values[type->index_of(parameter)];
}

const Value& Filter::operator[](std::string_view parameter) const {
    return values[type->index_of(parameter)];
}

std::size_t Filter::choice_index(std::string_view parameter) const {
    const auto& choices = type->parameters[type->index_of(parameter)].choices;
    return std::find(choices.begin(), choices.end(), get<std::string>(parameter)) - choices.begin();
}

void check_length(const Chain& chain) {
    if (std::ssize(chain) > max_chain_length)
        throw UsageError(fmt::format("a chain holds at most {} filters", max_chain_length));
}

bool names_input(std::string_view picture) {
    return picture != source_picture && !parse_color(picture);
}

std::vector<std::string_view> named_pictures(const Chain& chain) {
    std::vector<std::string_view> pictures;
    for (const Filter& filter : chain) {
        if (filter.bypassed) continue;
        for (const Parameter& parameter : filter.type->parameters) {
            const auto* name = std::get_if<std::string>(&filter[parameter.name]);
            if (name && parameter.type == ParameterType::picture) pictures.push_back(*name);
        }
    }
    return pictures;
}

const FilterType& find_filter_type(std::string_view name) {
    std::vector<std::string_view> names;
    for (const FilterType* type : filter_types()) {
        if (type->name == name) return *type;
        names.push_back(type->name);
    }
    throw UsageError(
        fmt::format("there is no filter {}; did you mean '{}'?", excerpt(name), nearest_name(name, names)));
}

}  // namespace filterdeck
