#include "core/text/kernel_syntax/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text/kernel_text.hpp"

namespace filterdeck::kernel_syntax {

void Table::add(double weight) {
    if (!(std::abs(weight) <= max_weight))
        throw UsageError(fmt::format("{}: a weight is at most {:g}", place(), max_weight));
    row_.emplace_back(static_cast<float>(weight));
    after_cell_ = true;
}

void Table::add_comma() {
    if (!std::exchange(after_cell_, false)) row_.emplace_back();
}

void Table::end_row() {
    while (!row_.empty() && !row_.back()) row_.pop_back();
    if (!row_.empty()) rows_.push_back(std::exchange(row_, {}));
    after_cell_ = false;
}

std::string Table::place() const {
    return fmt::format("row {}, column {}", rows_.size() + 1, row_.size() + 1);
}

std::vector<float> Table::weights() const {
    std::vector<float> all;
    for (std::size_t y = 0; y < rows_.size(); ++y) {
        for (std::size_t x = 0; x < rows_[y].size(); ++x) {
            if (!rows_[y][x])
                throw UsageError(fmt::format("row {}, column {} is empty; write 0 for no weight", y + 1, x + 1));
            all.push_back(*rows_[y][x]);
        }
    }
    return all;
}

Size Table::size_of_rows() const {
    const std::size_t width = rows_[0].size();
    for (std::size_t y = 1; y < rows_.size(); ++y) {
        if (rows_[y].size() != width) {
            throw UsageError(fmt::format("the rows differ in length: row {} has {} and row 1 has {}", y + 1,
                                         rows_[y].size(), width));
        }
    }
    return {static_cast<int>(width), static_cast<int>(rows_.size())};
}

Kernel Table::finish(std::optional<Size> declared, bool may_be_square) {
    end_row();
    if (rows_.empty()) throw UsageError("the kernel is empty: it has no numbers");
    std::ptrdiff_t margin = std::ssize(rows_[0]);
    for (const Row& row : rows_) {
        margin = std::min(margin, std::find_if(row.begin(), row.end(), [](auto cell) { return cell; }) - row.begin());
    }
    for (Row& row : rows_) row.erase(row.begin(), row.begin() + margin);

    std::vector<float> all = weights();
    Size size = size_of_rows();
    const int side = static_cast<int>(std::lround(std::sqrt(all.size())));
    if (declared) {
        check_size(*declared);
        const bool flat = size.height == 1 && size.width == declared->width * declared->height;
        if (!flat && size != *declared) {
            const std::string found =
                size.height == 1 ? std::to_string(size.width) : fmt::format("{} rows of {}", size.height, size.width);
            throw UsageError(fmt::format("the stated size is {} rows of {}, but there are {} numbers", declared->height,
                                         declared->width, found));
        }
        size = *declared;
    } else if (may_be_square && size.height == 1 && side % 2 == 1 && side * side == size.width) {
        size = {side, side};
    }
    check_size(size);
    return {size.width, size.height, std::move(all)};
}

void check_size(Size size) {
    if (std::max(size.width, size.height) <= max_kernel_side) return;
    throw UsageError(fmt::format("the kernel is {} wide and {} high; the limit is {} x {}", size.width, size.height,
                                 max_kernel_side, max_kernel_side));
}

}  // namespace filterdeck::kernel_syntax
