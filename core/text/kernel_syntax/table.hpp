#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/geometry.hpp"
#include "core/kernel.hpp"

namespace filterdeck::kernel_syntax {

/// Collects cells into rows. Empty rows, and empty cells around the table, are a spreadsheet's margins.
class Table {
public:
    void add(double weight);
    void add_comma();
    void end_row();

    /// "row 2, column 3", of the next cell.
    std::string place() const;

    /// `declared` is the size that the text states, if any. With `may_be_square`, one row of 9, 25 ... is a square.
    /// Throws a UsageError unless the cells fill a rectangle within the limit.
    Kernel finish(std::optional<Size> declared, bool may_be_square);

private:
    using Row = std::vector<std::optional<float>>;

    std::vector<float> weights() const;
    Size size_of_rows() const;

    std::vector<Row> rows_;
    Row row_;
    bool after_cell_ = false;
};

/// Throws a UsageError if a side is over the limit.
void check_size(Size size);

}  // namespace filterdeck::kernel_syntax
