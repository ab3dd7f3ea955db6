#pragma once

#include "core/playback/player.hpp"
#include "ui/grid/mosaic.hpp"
#include "ui/model/view.hpp"

namespace filterdeck {

/// One of the window's sources.
struct Tile {
    std::string name{};
    PlayerStatus status{};
    std::string camera_trouble{};
    Picture picture{};  ///< The last good one.
    long frames = 0;
    bool counts_drops = false;  ///< From when its first picture is on the screen.
    Rect place{};               ///< In the mosaic.
    bool placed = false;        ///< The picture is there.

    /// What is wrong with it; empty if nothing is.
    const std::string& problem() const;
};

/// The window's sources, one or several, and whether they show side by side or the selected one alone.
class Grid {
public:
    /// What has come from the player.
    struct News {
        std::vector<std::string> errors{};  ///< That no tile shows.
        std::vector<WallTime> arrivals{};   ///< Of each new frame.
        bool replaced = false;              ///< The selected tile has another source than it had.
        bool other_picture = false;         ///< The selected picture is not the one that was last told of.
    };

    Grid(Backend& backend, Player& player) : player_(player), mosaic_(backend) {}

    /// These throw an Error past the limit on sources.
    void open_all(std::vector<Player::Opener> openers);
    void add(Player::Opener opener);

    void close_selected();
    void select(int tile);
    void show_alone() { alone_ = true; }

    /// Also puts away the tools, which work on one picture.
    void show_all(View& view);

    News follow(const View& view);

    /// Brings the mosaic up to date with the tiles' pictures and places.
    void paint(Display& display);

    /// Lets the sources start, once each has its first picture on the screen or can have none.
    void note_shown();

    /// Whether the viewer shows the tiles. It changes only in follow().
    bool shown() const { return shown_; }
    bool several() const { return tiles_.size() > 1; }

    std::span<Tile> tiles() { return tiles_; }
    int selected() const { return player_.selected(); }
    const Tile& selected_tile() const { return tiles_[selected()]; }
    Mosaic& mosaic() { return mosaic_; }

    /// Over all sources so far. It leaves out what the selected camera itself has lost.
    long dropped() const { return dropped_ + other_cameras_dropped_; }

    /// Whether each source has shown this many frames, or can show no more.
    bool all_reached(long frames) const;

private:
    void follow_tile(int index, News& news);

    Player& player_;
    std::vector<Tile> tiles_ = std::vector<Tile>(1);
    Mosaic mosaic_;
    bool alone_ = false;
    bool shown_ = false;
    bool selection_changed_ = false;
    long dropped_ = 0;
    long other_cameras_dropped_ = 0;
};

}  // namespace filterdeck
