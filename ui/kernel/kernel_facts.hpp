#pragma once

#include "core/filter.hpp"
#include "ui/widgets/box.hpp"

namespace filterdeck {

/// What follows from a `convolve` filter's weights: its frequency response, their sum, and the planner's path.
class KernelFacts {
public:
    void draw(Filter& convolve);

private:
    void update(const Filter& convolve);
    void draw_response(Box box) const;

    std::vector<Value> known_values_;  ///< What the rest was worked out for.
    std::vector<ImU32> response_;
    float peak_ = 0;
    std::string path_;
};

}  // namespace filterdeck
