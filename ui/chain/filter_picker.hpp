#pragma once

#include "ui/session.hpp"

namespace filterdeck {

/// The button that adds a filter, and its list, which narrows as the user types.
class FilterPicker {
public:
    void draw(Session& session, float width);

private:
    void list(Session& session);

    std::string query_;
    int highlighted_ = 0;
};

}  // namespace filterdeck
