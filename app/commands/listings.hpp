#pragma once

#include <span>
#include <string>

#include "app/commands/options.hpp"
#include "core/filter.hpp"

// The commands that only print.
namespace filterdeck {

/// Every filter if `name` is empty.
void list_filters(const std::string& name, bool json);
std::string filters_as_json(std::span<const FilterType* const> types);

void show_info(const std::string& input, const CommonOptions& options);
void list_devices();
void run_doctor(const CommonOptions& options);

}  // namespace filterdeck
