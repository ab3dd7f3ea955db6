#pragma once

#include "ui/dialogs/export_dialog.hpp"

namespace filterdeck {

/// Shows the dialog that `Session::asking` names.
class Dialogs {
public:
    void draw(Session& session);

private:
    void location(Session& session, bool& open);
    void preset_name(Session& session, bool& open);

    ExportDialog export_;
    std::string location_;
    std::string preset_name_;
};

void shortcut_list(bool& open);

}  // namespace filterdeck
