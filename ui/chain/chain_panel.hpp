#pragma once

#include <map>

#include "ui/chain/filter_picker.hpp"
#include "ui/kernel/kernel_editor.hpp"

namespace filterdeck {

/// The filters in the order that they run, from the top.
class ChainPanel {
public:
    void draw(Session& session, Box box);

private:
    struct Move {
        int from = 0;
        int to = 0;
    };

    void heading_row(Session& session);
    void cards(Session& session);
    void aim_move(int from, const std::vector<Box>& boxes);

    FilterPicker picker_;
    std::map<int, KernelEditor> kernel_editors_;  ///< By card.
    std::optional<Move> move_;                    ///< What letting go of a dragged card would do.
    int newest_id_ = 0;
};

}  // namespace filterdeck
