#pragma once

#include <string>
#include <string_view>

#include "core/geometry.hpp"
#include "tests/bench/cases.hpp"

namespace filterdeck::bench {

/// Times are in microseconds; 0 where there is none.
struct Row {
    std::string filter{};
    std::string parameter{};
    Size size{};
    double ours = 0;
    double peer = 0;
    double floor = 0;
    Goal goal{0, 0};
};

/// Prints rows as they come: a table for people, or CSV.
class Report {
public:
    Report(bool csv, std::string_view peer_name);
    void add(const Row& row) const;

private:
    bool csv_;
    std::string peer_name_;
};

}  // namespace filterdeck::bench
