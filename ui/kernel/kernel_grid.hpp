#pragma once

#include <optional>

#include "ui/kernel/symmetry.hpp"
#include "ui/kernel/weight_cells.hpp"
#include "ui/model/notices.hpp"

namespace filterdeck {

/// A kernel's cells, to type in, drag or paint.
class KernelGrid {
public:
    Symmetry symmetry;
    bool painting = false;
    float brush = 1;

    void draw(Kernel& kernel, Notices& notices);

private:
    /// A press on a cell, until it is let go.
    struct Press {
        Point cell;
        float weight = 0;
        double step = 1;
        bool dragged = false;
    };

    void type(Kernel& kernel, const CellLayout& layout, Notices& notices);
    void enter(Kernel& kernel, const std::string& typed, Notices& notices) const;
    void drag(Kernel& kernel, const CellLayout& layout);
    void paint(Kernel& kernel, const CellLayout& layout, float weight) const;

    std::optional<Press> press_;
    std::optional<Point> typing_in_;
    std::string typed_;
    int frames_typing_ = 0;
};

/// Reads one weight as a kernel's text would give it, fractions included. Throws a UsageError.
float parse_weight(const std::string& typed);

}  // namespace filterdeck
