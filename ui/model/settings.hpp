#pragma once

#include <string>
#include <vector>

#include "core/filter.hpp"
#include "core/geometry.hpp"
#include "ui/model/notices.hpp"

namespace filterdeck {

/// What the window remembers from one run to the next. Lengths are in pixels of an ordinary screen.
struct Settings {
    static constexpr int least_panel_width = 340;

    Size window{1360, 820};
    int panel_width = 360;
    std::vector<std::string> recent_inputs{};  ///< The newest first.

    void remember_input(const std::string& input);
};

/// Neither throws: a file that cannot be used is set aside, with a notice.
Settings load_settings(Notices& notices);
Chain load_last_chain(Notices& notices);

/// Throws an Error.
void save_settings(const Settings& settings, const Chain& last_chain);

}  // namespace filterdeck
