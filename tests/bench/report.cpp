#include "tests/bench/report.hpp"

#include <fmt/core.h>

#include <cstdio>

namespace filterdeck::bench {
namespace {

constexpr std::string_view columns = "{:<14}{:<22}{:<11}{:>10}{:>11}{:>8}{:>9}{:>8}  {}\n";

std::string figure(double value, int decimals = 1) {
    return value > 0 ? fmt::format("{:.{}f}", value, decimals) : "";
}

std::string verdict(const Row& row) {
    const double allowed =
        std::max(row.goal.times_peer > 0 ? row.peer / row.goal.times_peer : 0, row.goal.floors * row.floor);
    const bool needs_peer = row.goal.times_peer > 0 && row.peer == 0;
    if (allowed == 0 || (needs_peer && row.ours > allowed)) return "";
    return fmt::format("{} {:.1f}", row.ours <= allowed ? "meets" : "MISSES", allowed);
}

}  // namespace

Report::Report(bool csv, std::string_view peer_name) : csv_(csv), peer_name_(peer_name) {
    if (csv_) {
        fmt::print("who,op,param,size,microseconds\n");
    } else {
        fmt::print(columns, "op", "param", "size", "ours, us", peer_name, "x peer", "floor", "floors", "goal");
    }
}

void Report::add(const Row& row) const {
    const std::string size = fmt::format("{}x{}", row.size.width, row.size.height);
    if (csv_) {
        const std::pair<std::string_view, double> times[] = {
            {"filterdeck", row.ours}, {peer_name_, row.peer}, {"floor", row.floor}};
        for (const auto& [who, time] : times) {
            if (time > 0) fmt::print("{},{},{},{},{:.1f}\n", who, row.filter, row.parameter, size, time);
        }
    } else {
        fmt::print(columns, row.filter, row.parameter, size, figure(row.ours), figure(row.peer),
                   figure(row.ours > 0 ? row.peer / row.ours : 0, 2), figure(row.floor),
                   figure(row.floor > 0 ? row.ours / row.floor : 0, 2), row.ours > 0 ? verdict(row) : "");
    }
    std::fflush(stdout);
}

}  // namespace filterdeck::bench
