#include "core/text/filter_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/custom/code.hpp"
#include "core/error.hpp"
#include "core/filters/convolve.hpp"
#include "core/text/color_text.hpp"
#include "core/text/kernel_text.hpp"
#include "core/text/mask_text.hpp"
#include "core/text/scan.hpp"
#include "core/text/text_file.hpp"

namespace filterdeck {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

struct Setting {
    std::string key{};
    std::string value{};
    bool from_file = false;  ///< `value` is the name that followed an @.
};

bool is_name_character(char c) {
    return is_letter(c) || is_digit(c) || c == '-' || c == '_';
}

bool starts_with_key(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    if (text.empty() || !is_letter(text[0])) return false;
    const auto key_length = std::find_if_not(text.begin(), text.end(), is_name_character) - text.begin();
    const std::size_t after = text.find_first_not_of(" \t", key_length);
    return after != nowhere && text[after] == '=';
}

/// The place of the first colon that `key=` follows, or the end.
std::size_t next_setting(std::string_view text) {
    for (std::size_t colon = text.find(':'); colon != nowhere; colon = text.find(':', colon + 1)) {
        if (starts_with_key(text.substr(colon + 1))) return colon;
    }
    return text.size();
}

bool starts_with_quote(std::string_view text) {
    return text.starts_with('"') || text.starts_with('\'');
}

/// A doubled quote stands for itself, so that backslashes need no escape.
std::string take_quoted(std::string_view& text) {
    const char quote = text[0];
    std::string value;
    while (true) {
        const std::size_t end = text.find(quote, 1);
        if (end == nowhere) throw UsageError(fmt::format("the quote in {} is not closed", excerpt(text)));
        value += text.substr(1, end - 1);
        text.remove_prefix(end + 1);
        if (!text.starts_with(quote)) return value;
        value += quote;
    }
}

Setting take_setting(std::string_view& text) {
    if (!text.starts_with(':') || !starts_with_key(text.substr(1))) {
        throw UsageError(fmt::format("expected :key=value, not {}", excerpt(text)));
    }
    const std::size_t equals = text.find('=');
    Setting setting{lowercase(trim(text.substr(1, equals - 1)))};
    text = trim(text.substr(equals + 1));
    setting.from_file = text.starts_with('@');
    if (setting.from_file) text.remove_prefix(1);
    if (starts_with_quote(text)) {
        setting.value = take_quoted(text);
        text = trim(text);
    } else {
        const std::size_t end = next_setting(text);
        setting.value = trim(text.substr(0, end));
        text.remove_prefix(end);
    }
    return setting;
}

/// Whether an INPUT is a path, not a camera, the test card, a URL or standard input.
bool is_path(std::string_view input) {
    return input != "-" && input != "pattern" && !input.starts_with("pattern:") && !input.starts_with("camera:") &&
           input.find("://") == nowhere;
}

class FilterReader {
public:
    FilterReader(const FilterType& type, std::string_view folder)
        : filter_(type), given_(type.parameters.size()), folder_(folder) {}

    Filter read(std::string_view settings) {
        std::vector<Setting> taken;
        while (!settings.empty()) taken.push_back(take_setting(settings));
        // A file may declare the other keys.
        std::ranges::stable_partition(taken, [](const Setting& setting) { return setting.key == "file"; });
        for (const Setting& setting : taken) set(setting);
        if (kernel_) set_kernel(filter_, *kernel_, filter_.get_if_set<double>("divisor"));
        filter_.mask = parse_mask(mask_);
        return std::move(filter_);
    }

private:
    std::string text_of(const Setting& setting) const {
        if (!setting.from_file) return setting.value;
        return std::string(trim(read_text_file(resolve_path(setting.value, folder_))));
    }

    void add_to_mask(const Setting& setting) {
        if (!filter_.type->keeps_size)
            throw UsageError("it changes the picture's size, so it takes no region or other mask");
        mask_.emplace_back(setting.key, text_of(setting));
    }

    void set(const Setting& setting) {
        if (std::ranges::count(mask_keys(), setting.key) > 0) return add_to_mask(setting);
        // Code that cannot be read has no known keys, and says what is wrong with it when it is run.
        if (const CodeFile* file = code_of(filter_); file && !file->code->faults.empty()) return;
        const std::size_t index = filter_.type->index_of(setting.key);
        if (given_[index]) throw UsageError(setting.key + " is given twice");
        given_[index] = true;

        const Parameter& parameter = filter_.type->parameters[index];
        if (parameter.type == ParameterType::kernel) return read_kernel(setting);
        // A table or code is always a file, so an @ before its name changes nothing.
        const bool is_file = parameter.type == ParameterType::lut || parameter.type == ParameterType::code;
        std::string text = is_file ? setting.value : text_of(setting);
        if (!text.empty() && holds_path(parameter, text)) text = resolve_path(text, folder_);
        filter_.values[index] = parse_value(parameter, text);
        if (parameter.type != ParameterType::code) return;
        set_code(filter_, *code_of(filter_));
        given_.resize(filter_.values.size());
    }

    void read_kernel(const Setting& setting) {
        const bool quoted_file = !setting.from_file && setting.value.starts_with('@');
        kernel_ = setting.from_file || quoted_file
                      ? load_kernel(resolve_path(setting.value.substr(quoted_file ? 1 : 0), folder_))
                      : parse_kernel(setting.value);
    }

    Filter filter_;
    std::vector<bool> given_;
    std::string_view folder_;
    std::vector<MaskSetting> mask_;
    std::optional<WrittenKernel> kernel_;
};

std::string quote_if_needed(std::string value) {
    const bool plain = next_setting(value) == value.size() && trim(value) == value && !starts_with_quote(value) &&
                       !value.starts_with('@');
    if (plain) return value;
    replace_all(value, "\"", "\"\"");
    return '"' + value + '"';
}

}  // namespace

bool holds_path(const Parameter& parameter, std::string_view value) {
    if (parameter.type == ParameterType::lut) return true;
    if (parameter.type == ParameterType::code) return !is_example(value);
    return parameter.type == ParameterType::picture && names_input(value) && is_path(value) &&
           !is_meant_as_color(value);
}

Filter parse_filter(std::string_view text, std::string_view folder) {
    check_text(text, "the filter");
    text = trim(text);
    const std::size_t name_length = std::min(text.find_first_of(":= \t"), text.size());
    const FilterType& type = find_filter_type(lowercase(text.substr(0, name_length)));
    try {
        return FilterReader(type, folder).read(trim(text.substr(name_length)));
    } catch (const UsageError& error) {
        throw UsageError(fmt::format("{}: {}", type.name, error.what()));
    }
}

std::string format_filter(const Filter& filter) {
    std::string text(filter.type->name);
    for (const Parameter& parameter : filter.type->parameters) {
        const Value& value = filter[parameter.name];
        if (value == parameter.default_value) continue;
        text += fmt::format(":{}={}", parameter.name, quote_if_needed(format_value(value)));
    }
    return text + format_mask(filter.mask);
}

std::string shell_quote(std::string_view argument) {
    const auto is_safe = [](char c) { return is_name_character(c) || std::string_view("%+,./:=@").find(c) != nowhere; };
    std::string text(argument);
    if (!text.empty() && std::all_of(text.begin(), text.end(), is_safe)) return text;
    replace_all(text, "'", "'\\''");
    return '\'' + text + '\'';
}

std::string format_arguments(const Chain& chain) {
    std::string arguments;
    for (const Filter& filter : chain) {
        if (!filter.bypassed) arguments += (arguments.empty() ? "-f " : " -f ") + shell_quote(format_filter(filter));
    }
    return arguments;
}

}  // namespace filterdeck
