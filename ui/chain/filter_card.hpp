#pragma once

#include "ui/kernel/kernel_editor.hpp"

namespace filterdeck {

struct DrawnCard {
    Box box{};
    bool dragged = false;  ///< By its title, to another place in the chain.
};

/// One filter of the chain: its title row and, if it is expanded, its parameters.
DrawnCard filter_card(Session& session, int index, KernelEditor& kernel_editor);

}  // namespace filterdeck
