#pragma once

#include <chrono>
#include <optional>

#include "ui/session.hpp"

namespace filterdeck {

/// Saves the picture that enters a filter as a file, and sets a parameter of that filter to it. A live source first
/// gets a countdown, for the user to step out of view.
class PlateCapture {
public:
    PlateCapture(const Session& session, int card_id, std::string_view parameter);
    ~PlateCapture();
    PlateCapture(const PlateCapture&) = delete;
    PlateCapture& operator=(const PlateCapture&) = delete;

    bool is_for(int card_id) const { return card_id == card_id_; }

    /// False once it is over. Throws an Error if the file cannot be written.
    bool follow(Session& session);

    /// Shows the seconds that are left over the picture in `box`.
    void draw_countdown(Box box) const;

    /// Set while the player should hand over a frame.
    std::optional<Tap> tap() const;

private:
    void start_saving(Session& session, int index);

    int card_id_;
    std::string parameter_;
    WallTime due_;
    Chain before_;
    std::string path_;
    LiveDesk::Line file_;
};

/// Moves the session's capture on, if it has one. Call it for each frame of the window.
void follow_plate_capture(Session& session);

}  // namespace filterdeck
