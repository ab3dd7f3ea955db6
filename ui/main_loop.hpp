#pragma once

#include "ui/platform/imgui_layer.hpp"
#include "ui/platform/keyboard.hpp"
#include "ui/show_window.hpp"
#include "ui/workspace.hpp"

namespace filterdeck {

/// Sleeps until the user or the player has something new, and then draws the window once.
class MainLoop {
public:
    MainLoop(Session& session, const WindowStart& start);

    void run();
    void draw();
    long redraws() const { return redraws_; }

private:
    void take_news();
    void take_picture(const Picture& picture);
    void follow_input(bool replaced);
    bool only_the_picture_moved(Size shown) const;
    void lay_out();
    void present();
    void act();
    void publish_look();
    void note_state();
    void remember();
    bool done();
    std::optional<double> seconds_to_wait() const;

    Session& session_;
    std::optional<long> frame_limit_;
    ImguiLayer imgui_;
    Keyboard keyboard_;
    PicturePainter painter_;
    Workspace workspace_;
    Rect bare_picture_;  ///< Where the picture is, if no widget lies on it.
    Look published_;
    std::vector<WallTime> unshown_arrivals_;  ///< Of frames that are taken but not yet on the screen.
    std::optional<WallTime> remember_at_;
    int frames_to_settle_ = 0;
    long redraws_ = 0;
};

}  // namespace filterdeck
