#include "ui/platform/gl_window.hpp"

#include <epoxy/gl.h>

#include <GLFW/glfw3.h>

#include <cmath>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "core/error.hpp"
#include "ui/platform/shared_screen.hpp"

namespace filterdeck {
namespace {

constexpr Size least_size{900, 560};

[[noreturn]] void fail(const std::string& what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    throw Error(what + ": " + (reason != nullptr ? reason : "no reason given"));
}

GLFWwindow* create_window(Size size) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "filterdeck");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "filterdeck");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "filterdeck");  // Finds the desktop entry, and so the icon.
#endif
    GLFWwindow* window = glfwCreateWindow(size.width, size.height, "filterdeck", nullptr, nullptr);
    if (window == nullptr) fail("cannot open a window with OpenGL 3.3");
    return window;
}

GLFWmonitor* monitor_at(Point point) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (int index = 0; index < count; ++index) {
        Rect area;
        glfwGetMonitorWorkarea(monitors[index], &area.x, &area.y, &area.width, &area.height);
        if (!intersect(area, {point.x, point.y, 1, 1}).empty()) return monitors[index];
    }
    return glfwGetPrimaryMonitor();
}

Size scaled(Size size, float factor) {
    return {static_cast<int>(std::lround(size.width * factor)), static_cast<int>(std::lround(size.height * factor))};
}

}  // namespace

GlWindow::Library::Library() {
#ifdef GLFW_PLATFORM
    // Else GLFW tries Wayland first, whose library prints its failure.
    if (std::getenv("WAYLAND_DISPLAY") == nullptr) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    if (glfwInit() == GLFW_FALSE) fail("cannot open the display");
}

GlWindow::Library::~Library() {
    glfwTerminate();
}

GlWindow::GlWindow(Size size) : window_(create_window(size), glfwDestroyWindow) {
    glfwMakeContextCurrent(handle());
    const Size least = scaled(least_size, content_scale() / pixel_ratio());
    glfwSetWindowSizeLimits(handle(), least.width, least.height, GLFW_DONT_CARE, GLFW_DONT_CARE);
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        Size room;
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
        const Size fitted = intersect(Rect::of(current_place().size()), Rect::of(room)).size();
        if (!Rect::of(fitted).empty()) glfwSetWindowSize(handle(), fitted.width, fitted.height);
    }
    listen();
    // Mesa shares memory with the server by itself.
    if (std::string_view(reinterpret_cast<const char*>(glGetString(GL_VENDOR))).starts_with("NVIDIA")) {
        shared_screen_ = SharedScreen::open(handle());
    }
}

GlWindow::~GlWindow() = default;

GlWindow& GlWindow::touched(GLFWwindow* window) {
    auto& self = *static_cast<GlWindow*>(glfwGetWindowUserPointer(window));
    self.touched_ = true;
    return self;
}

void GlWindow::listen() {
    glfwSetWindowUserPointer(handle(), this);
    const auto touch = [](GLFWwindow* window, auto...) { touched(window); };
    glfwSetCursorPosCallback(handle(), [](GLFWwindow* window, double x, double y) {
        touched(window).mouse_ = Point{static_cast<int>(x), static_cast<int>(y)};
    });
    glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int /*button*/, int action, int /*modifiers*/) {
        GlWindow& self = touched(window);
        if (action == GLFW_PRESS) self.press_ = self.mouse_;
    });
    glfwSetCursorEnterCallback(handle(), touch);

    glfwSetScrollCallback(handle(), touch);
    glfwSetWindowFocusCallback(handle(), touch);
    glfwSetWindowRefreshCallback(handle(), touch);
    glfwGetFramebufferSize(handle(), &framebuffer_.width, &framebuffer_.height);
    glfwSetFramebufferSizeCallback(handle(), [](GLFWwindow* window, int width, int height) {
        touched(window).framebuffer_ = {width, height};
    });
    glfwSetWindowIconifyCallback(
        handle(), [](GLFWwindow* window, int iconified) { touched(window).iconified_ = iconified != 0; });
    glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
        touched(window).dropped_files_.assign(paths, paths + count);
    });
}

void GlWindow::take_keyboard() {
    glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        touched(window).keys_.push_back({key, scancode, action, modifiers});
    });
    glfwSetCharCallback(handle(), [](GLFWwindow* window, unsigned character) {
        touched(window).keys_.push_back({.character = character});
    });
}

void GlWindow::show(bool vsync) {
    vsync_ = vsync;
    glfwShowWindow(handle());
    glfwSwapInterval(vsync ? 1 : 0);
}

void GlWindow::hide() {
    if (full_screen()) toggle_full_screen();
    glfwHideWindow(handle());
}

void GlWindow::set_title(const std::string& title) {
    glfwSetWindowTitle(handle(), title.c_str());
}

void GlWindow::set_closing(bool closing) {
    glfwSetWindowShouldClose(handle(), closing ? GLFW_TRUE : GLFW_FALSE);
}

bool GlWindow::closing() const {
    return glfwWindowShouldClose(handle()) != 0;
}

bool GlWindow::minimized() const {
    return iconified_ || Rect::of(framebuffer_size()).empty();
}

bool GlWindow::full_screen() const {
    return glfwGetWindowMonitor(handle()) != nullptr;
}

void GlWindow::toggle_full_screen() {
    const Rect& place = windowed_place_;
    if (full_screen()) {
        glfwSetWindowMonitor(handle(), nullptr, place.x, place.y, place.width, place.height, GLFW_DONT_CARE);
    } else {
        windowed_place_ = current_place();
        GLFWmonitor* monitor = monitor_at({place.x + place.width / 2, place.y + place.height / 2});
        const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
        if (mode == nullptr) fail("cannot fill the screen");
        glfwSetWindowAttrib(handle(), GLFW_AUTO_ICONIFY, GLFW_FALSE);
        glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, GLFW_DONT_CARE);
    }
    glfwSwapInterval(vsync_ ? 1 : 0);
}

Rect GlWindow::current_place() const {
    Rect place;
    glfwGetWindowPos(handle(), &place.x, &place.y);
    glfwGetWindowSize(handle(), &place.width, &place.height);
    return place;
}

Size GlWindow::size() const {
    return scaled((full_screen() ? windowed_place_ : current_place()).size(), pixel_ratio() / content_scale());
}

float GlWindow::content_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    return std::clamp(scale, 1.0F, 4.0F);
}

float GlWindow::pixel_ratio() const {
    int width = 0;
    int framebuffer_width = 0;
    glfwGetWindowSize(handle(), &width, nullptr);
    glfwGetFramebufferSize(handle(), &framebuffer_width, nullptr);
    return width > 0 ? std::max(1.0F, static_cast<float>(framebuffer_width) / width) : 1;
}

bool GlWindow::wait(std::optional<double> seconds) {
    if (!seconds) {
        glfwWaitEvents();
    } else if (*seconds > 0) {
        glfwWaitEventsTimeout(*seconds);
    } else {
        glfwPollEvents();
    }
    return std::exchange(touched_, false) || !keys_.empty();
}

void GlWindow::wake() {
    glfwPostEmptyEvent();
}

bool GlWindow::show_early(Rect part) {
    part = intersect(part, Rect::of(framebuffer_));
    if (!shared_screen_ || part.empty()) return false;
    shared_screen_->show(framebuffer_, shown_early_ = part);
    return true;
}

void GlWindow::swap_buffers(bool finish) {
    if (!shared_screen_) {
        glfwSwapBuffers(handle());
        if (finish) glFinish();
        return;
    }
    const auto [left, top, width, height] = std::exchange(shown_early_, {});
    const int right = left + width;
    const int bottom = top + height;
    for (const Rect rest : {Rect{0, 0, framebuffer_.width, top}, Rect{0, top, left, height},
                            Rect{right, top, framebuffer_.width - right, height},
                            Rect{0, bottom, framebuffer_.width, framebuffer_.height - bottom}}) {
        shared_screen_->show(framebuffer_, rest);
    }
}

std::optional<Point> GlWindow::take_press() {
    return std::exchange(press_, std::nullopt);
}

std::vector<std::string> GlWindow::take_dropped_files() {
    return std::exchange(dropped_files_, {});
}

}  // namespace filterdeck
