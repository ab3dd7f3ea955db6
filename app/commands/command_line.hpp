#pragma once

#include <string>
#include <vector>

namespace filterdeck {

/// Runs the command that the arguments after the program's name give, and returns the exit status. Throws an Error.
int run_command_line(std::vector<std::string> arguments);

}  // namespace filterdeck
