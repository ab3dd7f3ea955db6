#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ui/grid/grid.hpp"
#include "ui/grid/grid_panels.hpp"
#include "ui/model/files.hpp"
#include "ui/model/preview.hpp"
#include "ui/model/wording.hpp"
#include "ui/session.hpp"
#include "ui/widgets/containers.hpp"
#include "ui/widgets/controls.hpp"

namespace filterdeck {
namespace {

constexpr float tile_gap = 10;
constexpr float caption_height = 22;

/// The largest size with the tile's proportions in `room`.
ImVec2 fitted_into(const Tile& tile, ImVec2 room) {
    const ImageView& picture = tile.picture.filtered.view;
    const ImVec2 shape = tile.picture.filtered ? ImVec2(picture.width, picture.height) : ImVec2(16, 9);
    return shape * std::max(std::min(room.x / shape.x, room.y / shape.y), 0.0F);
}

/// Equal cells in rows, each with room for a picture above a caption.
struct Arrangement {
    int columns = 1;
    int rows = 1;
    ImVec2 picture_room{};

    static ImVec2 surround() { return scaled(tile_gap, tile_gap + caption_height); }

    /// The picture's part of a cell. The cells lie in the middle of `box`.
    Box room_of(int index, Box box) const {
        const ImVec2 pitch = picture_room + surround();
        const int row = index / columns;
        const ImVec2 place = ImVec2(index % columns, row) - ImVec2(columns, rows) / 2;
        return Box::at(box.center() + place * pitch + scaled(tile_gap, tile_gap) / 2, picture_room);
    }
};

/// The number of columns that gives the pictures the most area, with cells no larger than they need.
Arrangement arrange(std::span<const Tile> tiles, ImVec2 space) {
    const int count = static_cast<int>(tiles.size());
    Arrangement best;
    float best_area = -1;
    for (int columns = 1; columns <= count; ++columns) {
        Arrangement trial{columns, divide_up(count, columns)};
        const ImVec2 room = space / ImVec2(columns, trial.rows) - Arrangement::surround();
        float area = 0;
        for (const Tile& tile : tiles) {
            const ImVec2 size = fitted_into(tile, room);
            area += size.x * size.y;
            trial.picture_room = {std::max(trial.picture_room.x, size.x), std::max(trial.picture_room.y, size.y)};
        }
        if (area <= best_area) continue;
        best = trial;
        best_area = area;
    }
    return best;
}

Rect to_pixels(Box box) {
    return whole_pixels(box, gui().pixel_ratio);
}

Box to_box(Rect pixels) {
    return Box::at(ImVec2(pixels.x, pixels.y) / gui().pixel_ratio,
                   ImVec2(pixels.width, pixels.height) / gui().pixel_ratio);
}

void draw_message(Box room, const std::string& message, ImU32 ink) {
    const Box inner = room.grown(-scaled(8));
    const float wrap = std::max(inner.width(), scaled(20));
    const ImVec2 size = ImGui::CalcTextSize(message.c_str(), nullptr, false, wrap);
    const ImVec2 corner(std::floor(inner.center().x - size.x / 2),
                        std::floor(std::max(inner.center().y - size.y / 2, inner.min.y)));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(room.min, room.max, color::faded(color::panel, 215));
    list.PushClipRect(room.min, room.max, true);
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), corner, ink, message.c_str(), nullptr, wrap);
    list.PopClipRect();
}

void draw_caption(Box line, const Tile& tile, bool selected) {
    const std::string name = fitted(short_name(tile.name), line.width());
    draw_text(line.cut_left(text_size(name).x + scaled(10)), {0, 0.5F}, name, selected ? color::accent : color::text);
    const std::string size = tile.status.input.empty() ? "" : size_text(tile.status.source.size);
    if (text_size(size).x <= line.width()) draw_text(line, {1, 0.5F}, size, color::muted);
}

void draw_tile(Session& session, const Tile& tile, int index, Box room) {
    const UseFont font(gui().small_font);
    const bool selected = index == session.grid.selected();
    const Box caption = Box::at({room.min.x, room.max.y + scaled(2)}, {room.width(), scaled(caption_height - 2)});
    touch_area("area", {room.min, caption.max});
    if (ImGui::IsItemActivated()) {
        session.defer([&session, index, twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)] {
            select_source(session, index);
            if (twice) session.grid.show_alone();
        });
    }
    tooltip(tile.problem().empty() ? tile.name : tile.problem(), "Double-click to see it alone");

    if (!tile.problem().empty()) {
        draw_message(room, tile.problem(), color::error);
    } else if (!tile.picture.filtered) {
        draw_message(room, "Opening…", color::muted);
    }
    draw_caption(caption, tile, selected);
    const Box frame = room.grown(selected ? scaled(2) : 1);
    ImGui::GetWindowDrawList()->AddRect(frame.min, frame.max, selected ? color::accent : color::card, 0, 0,
                                        selected ? scaled(2) : 1);
    gui().landmarks.note("name", short_name(tile.name));
    gui().landmarks.note("problem", tile.problem());
    // Nothing tells of a camera's stall but the time that passes.
    if (tile.status.camera && tile.status.transport.playing) redraw_in(0.5);
}

}  // namespace

void draw_grid(Session& session, Box box, std::vector<PictureLayer>& layers) {
    const Rect canvas = to_pixels(box);
    if (canvas.empty()) return;
    Mosaic& mosaic = session.grid.mosaic();
    const bool resized = canvas.size() != mosaic.size();
    if (resized) mosaic.resize(canvas.size());

    const Arrangement cells = arrange(session.grid.tiles(), box.grown(-scaled(tile_gap) / 2).size());
    for (int index = 0; Tile & tile : session.grid.tiles()) {
        const Box room = to_box(to_pixels(cells.room_of(index, box)));
        const Rect pixels = intersect(to_pixels(Box::around(room.center(), fitted_into(tile, room.size()))), canvas);
        const Rect place{pixels.x - canvas.x, pixels.y - canvas.y, pixels.width, pixels.height};
        if (std::exchange(tile.place, place) != place || resized) tile.placed = false;
        const bool has_picture = tile.picture.filtered && !place.empty();
        if (index == session.grid.selected()) gui().landmarks.note("picture", has_picture ? to_box(pixels) : room);
        const Scope scope(fmt::format("tile {}", index + 1));
        if (has_picture) {
            gui().landmarks.note("picture", to_box(pixels));
            layers.push_back({&mosaic.texture(), to_box(canvas), to_box(pixels)});
            if (index == session.grid.selected())
                session.view.shown_zoom = static_cast<float>(place.width) / tile.picture.filtered.view.width;
        }
        draw_tile(session, tile, index++, room);
    }
    const std::string caption = preview_caption(session.document, session.view);
    if (!caption.empty()) draw_badge(box.grown(-scaled(20)), {0.5F, 0}, caption, color::warning);
}

void all_sources_button(Session& session) {
    if (!session.grid.several() || session.grid.shown()) return;
    ImGui::SameLine();
    if (button("All sources")) session.defer([&session] { session.grid.show_all(session.view); });
    tooltip(fmt::format("This is source {} of {}", session.grid.selected() + 1, session.player.sources()),
            describe(command::show_alone.shortcut));
}

}  // namespace filterdeck
