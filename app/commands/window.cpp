#include "app/commands/window.hpp"

#include "core/error.hpp"

namespace filterdeck {

int run_window(const WindowOptions& /*options*/) {
    throw Error("this build has no window: use `filterdeck render`");
}

std::string probe_display(Backend& /*backend*/) {
    return "none: this build has no window";
}

}  // namespace filterdeck
