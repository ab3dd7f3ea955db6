#include "ui/grid/grid.hpp"

#include <algorithm>

#include "core/live/camera.hpp"

namespace filterdeck {
namespace {

/// An address may hold a password, which only the source's own name for it leaves out.
Tile tile_for(const Player::Opener& opener) {
    return {.name = opener.input.find("://") == std::string::npos ? opener.input : "Stream"};
}

bool looks_closely(const View& view) {
    return view.compare != Compare::off || view.tool != Tool::none || view.histogram || view.zoom || view.original_held;
}

}  // namespace

const std::string& Tile::problem() const {
    return !status.chain_error.empty() ? status.chain_error : !camera_trouble.empty() ? camera_trouble : status.failure;
}

void Grid::open_all(std::vector<Player::Opener> openers) {
    check_window_inputs(openers.size());
    tiles_.clear();
    for (const Player::Opener& opener : openers) tiles_.push_back(tile_for(opener));
    player_.open_all(std::move(openers));
    selection_changed_ = true;
}

void Grid::add(Player::Opener opener) {
    check_window_inputs(tiles_.size() + 1);
    tiles_.push_back(tile_for(opener));
    player_.add(std::move(opener));
    selection_changed_ = true;
}

void Grid::close_selected() {
    tiles_.erase(tiles_.begin() + selected());
    player_.close_selected();
    selection_changed_ = true;
}

void Grid::select(int tile) {
    player_.select(tile, !shown_);
    selection_changed_ = true;
}

void Grid::show_all(View& view) {
    alone_ = view.histogram = false;
    view.compare = Compare::off;
    view.tool = Tool::none;
    view.zoom.reset();
}

Grid::News Grid::follow(const View& view) {
    const bool was_shown = std::exchange(shown_, several() && !alone_ && !looks_closely(view));
    player_.select(selected(), !shown_);
    News news{.other_picture = std::exchange(selection_changed_, false) || was_shown != shown_};
    other_cameras_dropped_ = 0;
    for (int index = 0; index < std::ssize(tiles_); ++index) follow_tile(index, news);
    return news;
}

void Grid::follow_tile(int index, News& news) {
    Tile& tile = tiles_[index];
    const bool is_selected = index == selected();
    const PlayerStatus before = std::exchange(tile.status, player_.status(index));
    if (std::exchange(tile.counts_drops, tile.frames > 0)) dropped_ += tile.status.dropped - before.dropped;
    if (!tile.status.input.empty()) tile.name = tile.status.source.name;
    if (is_selected) news.replaced = !before.input.empty() && before.input != tile.status.input;

    const CameraStatus camera = tile.status.camera ? tile.status.camera->status() : CameraStatus{};
    tile.camera_trouble = camera.trouble;
    if (!is_selected) other_cameras_dropped_ += camera.dropped;

    for (std::string& error : player_.take_errors(index)) {
        if (!several() || error != player_.status(index).failure) news.errors.push_back(std::move(error));
    }
    std::optional<Picture> picture = player_.take_picture(index);
    if (!picture) return;
    if (picture->fresh) {
        news.arrivals.push_back(picture->arrival);
        ++tile.frames;
    }
    tile.picture = std::move(*picture);
    tile.placed = false;
    news.other_picture = news.other_picture || is_selected;
}

void Grid::paint(Display& display) {
    if (!shown_) return;
    bool opaque = true;
    for (Tile& tile : tiles_) {
        if (!tile.picture.filtered || tile.place.empty()) continue;
        opaque = opaque && tile.picture.filtered.view.layout != Layout::rgba;
        if (!std::exchange(tile.placed, true)) mosaic_.put(tile.picture.filtered.view, tile.place);
    }
    mosaic_.publish(display, opaque);
}

void Grid::note_shown() {
    if (std::ranges::all_of(tiles_, [](const Tile& tile) { return tile.frames > 0 || !tile.problem().empty(); }))
        player_.release();
}

bool Grid::all_reached(long frames) const {
    return std::ranges::all_of(tiles_, [&](const Tile& tile) {
        return tile.frames >= frames || tile.status.finished || (several() && !tile.problem().empty());
    });
}

}  // namespace filterdeck
