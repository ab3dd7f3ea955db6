#include "core/custom/code.hpp"

#include <algorithm>
#include <filesystem>
#include <list>
#include <mutex>
#include <utility>

#include "core/assets.hpp"
#include "core/text/scan.hpp"
#include "core/text/text_file.hpp"

namespace filterdeck {
namespace {

struct DeclaredType {
    std::vector<Declaration> declarations;  ///< Owns the names and the help.
    FilterType type;
};

/// Filters only point at their types, so these stay for good. An edit that leaves the declarations alone adds none.
const FilterType& type_declaring(const std::vector<Declaration>& declarations) {
    const FilterType& plain = find_filter_type("custom");
    if (declarations.empty()) return plain;
    static std::mutex mutex;
    static std::list<DeclaredType> types;
    const std::lock_guard lock(mutex);
    const auto known = std::ranges::find(types, declarations, &DeclaredType::declarations);
    if (known != types.end()) return known->type;
    DeclaredType& made = types.emplace_back(DeclaredType{declarations, plain});
    for (const Declaration& it : made.declarations)
        made.type.parameters.push_back({it.name, it.type, it.help, it.default_value, it.minimum, it.maximum});
    return made.type;
}

Value within_range(const Parameter& parameter, const Value& value) {
    if (const auto* number = std::get_if<double>(&value))
        return std::clamp(*number, parameter.minimum, parameter.maximum);
    if (const auto* whole = std::get_if<int>(&value))
        return static_cast<int>(std::clamp<double>(*whole, parameter.minimum, parameter.maximum));
    return value;
}

const Asset* find_example(std::string_view name) {
    const auto found = std::ranges::find(custom_assets(), name, &Asset::name);
    return found == custom_assets().end() ? nullptr : &*found;
}

}  // namespace

std::string plain_code(std::string_view text) {
    std::string plain = plain_punctuation(text);
    replace_all(plain, "\r\n", "\n");
    replace_all(plain, "\r", "\n");
    return plain;
}

std::shared_ptr<const CustomCode> parse_code(const std::string& path, std::string_view text) {
    CustomCode code{std::filesystem::path(path).filename().string(), plain_code(text)};
    try {
        code.signature = read_signature(code.name, code.text);
    } catch (const CodeError& error) {
        code.faults = error.diagnostics;
    }
    return std::make_shared<const CustomCode>(std::move(code));
}

std::vector<std::string_view> example_names() {
    std::vector<std::string_view> names;
    for (const Asset& example : custom_assets()) names.push_back(example.name);
    return names;
}

bool is_example(std::string_view path) {
    return find_example(path) != nullptr;
}

CodeFile load_code(const std::string& path) {
    if (const Asset* example = find_example(path)) return {path, parse_code(path, example->text)};
    try {
        return {path, parse_code(path, read_text_file(path))};
    } catch (const Error& error) {
        const std::string stem = std::filesystem::path(path).stem().string();
        std::error_code unreadable;
        if (!is_example(stem) || std::filesystem::exists(path, unreadable)) throw;
        throw Error(error.what() + ("; the built-in example is file=" + stem));
    }
}

const CodeFile* code_of(const Filter& filter) {
    return filter.values.empty() ? nullptr : std::get_if<CodeFile>(&filter.values.front());
}

void set_code(Filter& filter, CodeFile file) {
    const Filter fresh(type_declaring(file.code->signature.declarations));
    const std::vector<Parameter>& earlier = std::exchange(filter.type, fresh.type)->parameters;
    const std::vector<Value> values = std::exchange(filter.values, fresh.values);
    for (std::size_t index = 0; index < earlier.size(); ++index) {
        const auto same = std::ranges::find(fresh.type->parameters, earlier[index].name, &Parameter::name);
        if (same == fresh.type->parameters.end() || same->type != earlier[index].type) continue;
        if (values[index] != earlier[index].default_value) filter[same->name] = within_range(*same, values[index]);
    }
    filter["file"] = std::move(file);
}

}  // namespace filterdeck
