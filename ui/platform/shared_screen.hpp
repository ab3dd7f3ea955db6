#pragma once

#include <cstdint>
#include <memory>

#include "core/geometry.hpp"
#include "ui/gl/gl_object.hpp"

struct GLFWwindow;
struct xcb_connection_t;

namespace filterdeck {

/// Shows OpenGL's back buffer in an X window through memory shared with the server. On a server that NVIDIA's driver
/// does not run (Xvfb, VNC, xrdp), the driver's own swap sends every pixel through the socket, which takes several
/// times as long. It lives and dies on the GL thread.
class SharedScreen {
public:
    /// Null unless the server of DISPLAY is on this machine, has no GPU path of its own, and takes such pixels.
    static std::unique_ptr<SharedScreen> open(GLFWwindow* glfw_window);

    /// Shows a part of a back buffer of `size`, and returns once the server has drawn it.
    void show(Size size, Rect area);

private:
    using Connection = std::unique_ptr<xcb_connection_t, void (*)(xcb_connection_t*)>;

    SharedScreen(Connection connection, std::uint32_t window, std::uint8_t depth);
    void resize(Size size);

    Connection connection_;  // The server frees what was made through it when it closes.
    std::uint32_t window_;
    std::uint8_t depth_;
    std::uint32_t context_;
    std::uint32_t segment_;
    std::shared_ptr<std::uint8_t> pixels_;
    GlObject read_back_;
    Size size_;
};

}  // namespace filterdeck
