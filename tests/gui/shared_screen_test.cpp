#include "ui/platform/shared_screen.hpp"

#include <epoxy/gl.h>
#include <gtest/gtest.h>

#include <GLFW/glfw3.h>

#include <cstdlib>

#include "tests/gui/desktop.hpp"
#include "ui/platform/gl_window.hpp"

namespace filterdeck::test {
namespace {

TEST(SharedScreen, ShowsTheBackBufferUprightAtEachSize) {
    const Desktop desktop;
    setenv("DISPLAY", desktop.name().c_str(), 1);
    GlWindow window({900, 560});
    glfwSetWindowPos(window.handle(), 0, 0);
    window.show(false);
    const auto screen = SharedScreen::open(window.handle());
    ASSERT_NE(screen, nullptr);

    for (const Size size : {Size{61, 3}, Size{899, 127}, Size{40, 50}}) {
        Pixels expected;
        glEnable(GL_SCISSOR_TEST);
        for (int y = 0; y < size.height; ++y) {
            const auto red = static_cast<std::uint8_t>(2 * y);
            const auto green = static_cast<std::uint8_t>(size.height);
            glScissor(0, size.height - 1 - y, size.width, 1);
            glClearColor(red / 255.0F, green / 255.0F, 1, 1);
            glClear(GL_COLOR_BUFFER_BIT);
            for (int x = 0; x < size.width; ++x) expected.insert(expected.end(), {red, green, 255});
        }
        screen->show(size, {0, 0, size.width, 2});
        screen->show(size, {0, 2, 7, size.height - 2});
        screen->show(size, {7, 2, size.width - 7, size.height - 2});
        EXPECT_EQ(desktop.pixels(Rect::of(size)), expected);
    }
}

}  // namespace
}  // namespace filterdeck::test
