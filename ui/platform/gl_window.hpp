#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry.hpp"

struct GLFWwindow;

namespace filterdeck {

class SharedScreen;

/// A key going down or up, or with `character` set, what it typed.
struct KeyEvent {
    int key = 0;
    int scancode = 0;
    int action = 0;
    int modifiers = 0;
    unsigned character = 0;
};

/// The program's one window, with a current OpenGL 3.3 core context. Only wake() may be called from other threads.
class GlWindow {
public:
    /// Hidden until show(). Throws an Error with the reason if there is no display or no such context.
    explicit GlWindow(Size size);
    ~GlWindow();

    GLFWwindow* handle() const { return window_.get(); }

    void show(bool vsync);
    void hide();
    void set_title(const std::string& title);
    void set_closing(bool closing);
    bool closing() const;
    bool minimized() const;
    bool full_screen() const;
    void toggle_full_screen();

    /// Out of full screen, in the units that the constructor takes.
    Size size() const;
    Size framebuffer_size() const { return framebuffer_; }

    /// Framebuffer pixels for each pixel of an ordinary screen.
    float content_scale() const;

    /// Framebuffer pixels for each unit of the mouse's position.
    float pixel_ratio() const;

    /// Handles events, after waiting for one: for ever, or for at most `seconds`. True if the user did something.
    bool wait(std::optional<double> seconds);
    static void wake();

    /// Where each pixel takes time to show, shows a part that is fully drawn ahead of the swap. False elsewhere.
    bool show_early(Rect part);

    /// Shows what was drawn. With `finish`, waits until the GPU has done so.
    void swap_buffers(bool finish);

    /// From now on, key events wait in keys() and go to no other callback.
    void take_keyboard();
    std::deque<KeyEvent>& keys() { return keys_; }
    std::vector<std::string> take_dropped_files();

    /// Where a mouse button went down since the last call, if one did.
    std::optional<Point> take_press();

private:
    struct Library {
        Library();
        ~Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
    };

    static GlWindow& touched(GLFWwindow* window);
    void listen();
    Rect current_place() const;

    Library library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    std::unique_ptr<SharedScreen> shared_screen_;  ///< Takes the place of the swap where that is slow.
    Rect shown_early_;
    Rect windowed_place_;
    // Asking for these two costs a trip to the display server, which a frame would wait for.
    Size framebuffer_;
    bool iconified_ = false;
    bool vsync_ = true;
    bool touched_ = false;
    std::optional<Point> mouse_;
    std::optional<Point> press_;
    std::deque<KeyEvent> keys_;
    std::vector<std::string> dropped_files_;
};

}  // namespace filterdeck
