#pragma once

#include "ui/chain/chain_panel.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/panels/transport_bar.hpp"
#include "ui/viewer/viewer.hpp"

namespace filterdeck {

/// Shares the window among its parts. In full screen there is only the picture.
class Workspace {
public:
    void draw(Session& session);

    std::span<const PictureLayer> layers() const { return viewer_.layers(); }

private:
    /// Gives what they leave for the picture.
    Box draw_panels(Session& session, Box rest);

    Viewer viewer_;
    ChainPanel chain_;
    TransportBar transport_;
    Dialogs dialogs_;
};

}  // namespace filterdeck
