#pragma once

#include "ui/platform/gl_window.hpp"
#include "ui/widgets/gui.hpp"

namespace filterdeck {

/// Dear ImGui on a window, with fonts and sizes that follow the monitor's scale.
class ImguiLayer {
public:
    explicit ImguiLayer(GlWindow& window);
    ~ImguiLayer();
    ImguiLayer(const ImguiLayer&) = delete;
    ImguiLayer& operator=(const ImguiLayer&) = delete;

    void begin_frame();

    /// Draws what ImGui::Render last made, over whatever GL has drawn.
    void paint();

    /// Whether what was last laid out draws on any of these framebuffer pixels.
    bool draws_on(Rect pixels) const;

private:
    void rescale();

    GlWindow& window_;
    Gui gui_;
    float content_scale_ = 0;
};

}  // namespace filterdeck
