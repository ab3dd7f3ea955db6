#include <fmt/core.h>

#include <algorithm>

#include "core/kernels/built_in.hpp"
#include "core/text/kernel_text.hpp"

namespace filterdeck {
namespace {

struct Punctuation {
    std::string_view start;
    std::string_view between_cells;
    std::string_view between_rows;
    std::string_view end;
};

std::string join(const std::vector<std::string>& cells, int width, const Punctuation& marks, bool aligned = true) {
    std::size_t column_width = 0;
    for (const std::string& cell : cells) column_width = std::max(column_width, cell.size());
    std::string text(marks.start);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (index > 0) text += index % width == 0 ? marks.between_rows : marks.between_cells;
        if (aligned) text.append(column_width - cells[index].size(), ' ');
        text += cells[index];
    }
    return text.append(marks.end);
}

std::string float_literal(std::string number) {
    return number.append(number.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

}  // namespace

std::string format_kernel(const Kernel& kernel, KernelStyle style, std::optional<double> divisor) {
    std::vector<std::string> cells;
    cells.reserve(kernel.weights.size());
    for (const float weight : kernel.weights) cells.push_back(fmt::format("{}", weight));
    const std::string division = divisor ? fmt::format(" / {}", *divisor) : "";

    if (style == KernelStyle::numpy) {
        return join(cells, kernel.width, {"np.array([[", ", ", "],\n          [", "]], dtype=np.float32)"}) + division;
    }
    if (style == KernelStyle::c) {
        for (std::string& cell : cells) cell = float_literal(cell) + (divisor == 1.0 ? "" : division);
        return fmt::format("const float kernel[{}][{}] = ", kernel.height, kernel.width) +
               join(cells, kernel.width, {"{\n    {", ", ", "},\n    {", "},\n};"});
    }
    // Without brackets, one row of nine numbers would read back as a square.
    if (style == KernelStyle::plain && kernel.height > 1) {
        return join(cells, kernel.width, {"", " ", "\n", "\n"}) + (divisor ? division.substr(1) + "\n" : "");
    }
    for (const std::string_view name : built_in_kernel_names()) {
        if (!divisor && *find_built_in_kernel(name) == kernel) return std::string(name);
    }
    return join(cells, kernel.width, {"[", " ", "; ", "]"}, false) + division;
}

}  // namespace filterdeck
