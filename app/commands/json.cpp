// All that writes JSON, since the library's header is slow to compile.
#include <fmt/core.h>

#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "app/commands/listings.hpp"
#include "app/commands/report.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

using Json = nlohmann::ordered_json;

// In the order of ParameterType.
constexpr std::array type_names = {"flag",   "integer", "number", "choice", "numbers",
                                   "kernel", "picture", "lut",    "color",  "code"};

Json to_json(const Value& value) {
    if (std::holds_alternative<std::monostate>(value)) return nullptr;
    if (const auto* flag = std::get_if<bool>(&value)) return *flag;
    if (const auto* integer = std::get_if<int>(&value)) return *integer;
    if (const auto* number = std::get_if<double>(&value)) return *number;
    return format_value(value);
}

Json to_json(const Parameter& parameter) {
    Json json;
    json["name"] = parameter.name;
    json["type"] = type_names.at(static_cast<std::size_t>(parameter.type));
    json["default"] = to_json(parameter.default_value);
    if (parameter.type == ParameterType::integer || parameter.type == ParameterType::number) {
        json["minimum"] = parameter.minimum;
        json["maximum"] = parameter.maximum;
    }
    for (const std::string_view choice : parameter.choices) json["choices"].push_back(choice);
    json["values"] = describe_values(parameter);
    json["help"] = parameter.help;
    return json;
}

}  // namespace

std::string filters_as_json(std::span<const FilterType* const> types) {
    Json list = Json::array();
    for (const FilterType* type : types) {
        Json json;
        json["name"] = type->name;
        json["summary"] = type->summary;
        json["takes_regions"] = type->keeps_size;
        json["parameters"] = Json::array();
        for (const Parameter& parameter : type->parameters) json["parameters"].push_back(to_json(parameter));
        list.push_back(std::move(json));
    }
    return list.dump(2);
}

void write_stats(const std::string& path, const Stats& stats) {
    if (path.empty()) return;
    Json json;
    json["backend"] = stats.backend;
    json["decoder"] = stats.decoder;
    json["display"] = stats.display;
    json["frames"] = stats.frames;
    json["dropped"] = stats.dropped;
    json["fps"] = stats.fps;
    for (const auto& [key, value] : stats.more) json[key] = value;
    std::ofstream file(path);
    file << json.dump(2) << '\n';
    file.close();
    if (!file) throw Error(fmt::format("cannot write {}: {}", path, std::strerror(errno)));
}

}  // namespace filterdeck
