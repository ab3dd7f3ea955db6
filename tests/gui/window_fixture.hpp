#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <map>

#include "tests/gui/desktop.hpp"
#include "tests/support/backend_test.hpp"

namespace filterdeck::test {

/// Runs the real program in a folder of its own, works it with the X server's mouse and keyboard, and finds its
/// controls by their landmarks. Every step waits for the window, and throws if it has waited too long.
class WindowFixture : public BackendFixture {
public:
    WindowFixture();
    ~WindowFixture() override;

protected:
    static constexpr Size picture_size{192, 108};

    void on_backend(const std::string& name);

    /// Made in the folder: `still.png`, and `clip.mp4` of 20 frames in 2 seconds.
    void make_still() const;
    void make_clip() const;

    /// A `filterdeck` command with the test's display, settings and back end.
    std::string program(const std::string& command) const;

    /// Runs a command in the folder, and gives what it printed.
    std::string shell(const std::string& command) const;
    std::string path_of(const std::string& name) const { return folder_ + "/" + name; }
    void write(const std::string& name, const std::string& contents) const;
    Pixels decode(const std::string& name) const;
    Pixels render(const std::string& arguments) const;

    /// Stands in for the desktop's file dialog, and chooses this file.
    void answer_file_dialogs_with(const std::string& name) const;

    void start(const std::string& arguments);

    /// The same, with the picture at its actual size.
    void start_unscaled(const std::string& arguments);

    /// Gives the exit status.
    int quit();

    void wait_until(const std::string& what, const std::function<bool()>& condition);
    void wait_for(const std::string& landmark, const testing::Matcher<std::string>& value);
    void wait_for_picture(const Pixels& expected, const std::string& landmark = "picture");
    std::string value_of(const std::string& landmark);
    Rect box_of(const std::string& landmark);

    /// A point of a control, as shares of its sides.
    Point spot(const std::string& landmark, double across = 0.5, double down = 0.5);

    void move_to(Point point);
    void click(Point point) { drag(point, point); }
    void click(const std::string& landmark) { click(spot(landmark)); }
    void drag(Point from, Point to);

    /// Keys by their X names, with spaces between them.
    void press(const std::string& keys);

    /// As fast as keys can come, but for a pause before a letter comes again.
    void type(const std::string& text);
    void xdotool(const std::string& arguments) const;

    /// Replaces the text of a field.
    void enter(Point field, const std::string& text);

    static Desktop& desktop();

private:
    void read_landmarks();
    void use_mouse(const std::string& action);
    void use_keys(const std::string& action, int presses);

    std::string folder_;
    std::string backend_name_ = "cpu";
    std::unique_ptr<Background> window_;
    std::map<std::string, std::string> landmarks_;
    Point mouse_;
    bool mouse_down_ = false;
};

/// For what the back end has no part in.
using Panels = WindowFixture;

class Window : public WindowFixture, public testing::WithParamInterface<std::string> {
protected:
    void SetUp() override { on_backend(GetParam()); }
};

}  // namespace filterdeck::test
