#include "ui/kernel/symmetry.hpp"

#include <algorithm>

namespace filterdeck {

void Symmetry::set(Kernel& kernel, Point cell, float weight) const {
    std::vector<Point> cells{cell};
    const auto add = [&](bool locked, Point image) {
        if (locked && std::ranges::find(cells, image) == cells.end()) cells.push_back(image);
    };
    // The images of images follow too, so the list grows as it is walked.
    for (std::size_t done = 0; done < cells.size(); ++done) {
        const auto [x, y] = cells[done];
        kernel.at(x, y) = weight;
        add(left_right, {kernel.width - 1 - x, y});
        add(top_bottom, {x, kernel.height - 1 - y});
        add(diagonal && kernel.width == kernel.height, {y, x});
        add(opposite, {kernel.width - 1 - x, kernel.height - 1 - y});
    }
}

}  // namespace filterdeck
