#include "core/text/kernel_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/kernels/built_in.hpp"
#include "core/text/kernel_syntax/reader.hpp"
#include "core/text/kernel_syntax/titles.hpp"
#include "core/text/scan.hpp"
#include "core/text/text_file.hpp"

namespace filterdeck {
namespace {

bool is_name(std::string_view text) {
    return !text.empty() && is_letter(text[0]) && std::all_of(text.begin(), text.end(), [](char c) {
        return is_letter(c) || is_digit(c) || std::string_view("-_./").find(c) != std::string_view::npos;
    });
}

}  // namespace

Kernel WrittenKernel::divided() const {
    const double by = divisor.value_or(1);
    if (by == 0) throw UsageError("the divisor is 0");
    Kernel result = kernel;
    for (float& weight : result.weights) {
        const double quotient = weight / by;
        if (std::abs(quotient) > max_weight) throw UsageError(fmt::format("the divisor {} is too near 0", by));
        weight = static_cast<float>(quotient);
    }
    return result;
}

WrittenKernel parse_kernel(std::string_view text) {
    check_text(text, "the kernel");
    const std::string_view name = trim(text);
    if (!is_name(name)) return read(to_statement(without_titles(kernel_syntax::tokenize(text))));
    if (const Kernel* built_in = find_built_in_kernel(lowercase(name))) return {*built_in};
    if (name.find_first_of("./") != name.npos) {
        throw UsageError(fmt::format("{} is not a kernel; to read a file, put @ before its name", excerpt(name)));
    }
    throw UsageError(fmt::format("there is no built-in kernel {}; did you mean '{}'?", excerpt(name),
                                 nearest_name(name, built_in_kernel_names())));
}

WrittenKernel load_kernel(const std::string& path) {
    const std::string text = read_text_file(path);
    try {
        return parse_kernel(text);
    } catch (const UsageError& error) {
        throw UsageError(fmt::format("{}: {}", path, error.what()));
    }
}

}  // namespace filterdeck
