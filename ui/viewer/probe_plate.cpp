#include <fmt/core.h>

#include <algorithm>

#include "core/filters/convolve.hpp"
#include "ui/kernel/weight_cells.hpp"
#include "ui/model/wording.hpp"
#include "ui/viewer/inspectors.hpp"
#include "ui/viewer/pixel_text.hpp"

namespace filterdeck {
namespace {

constexpr float row_height = 18;
constexpr float table_width = 264;

struct Row {
    std::string name;
    std::array<double, 3> values;
};

/// The filter whose input the picture on the screen came with.
const Filter* probed_convolution(const Picture& picture) {
    if (!picture.probed || picture.probed.view.size() != picture.filtered.view.size()) return nullptr;
    return &picture.look->chain[picture.look->probed->size()];
}

ImVec2 grid_size(const Kernel& kernel) {
    const int side = std::max(kernel.width, kernel.height);
    const ImVec2 cell = side <= 5 ? scaled(side <= 3 ? 42 : 32, 44) : scaled(140, 140) / side;
    return cell * ImVec2(kernel.width, kernel.height);
}

void draw_neighbours(const Probe& probe, const CellLayout& layout) {
    const bool roomy = layout.box_of({}).height() >= scaled(40);
    for (int index = 0; const PixelBytes pixel : probe.neighbours) {
        Box box = layout.box_of({index % layout.cells.width, index / layout.cells.width});
        if (roomy) box.max -= scaled(2, 2);
        ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, color_of(pixel), roomy ? scaled(3) : 0);
        if (roomy) draw_channel_values(box, pixel);
        ++index;
    }
}

void draw_grids(Box box, const Probe& probe, const Kernel& kernel) {
    const ImVec2 size = grid_size(kernel);
    const Size cells{kernel.width, kernel.height};
    box = Box::around(box.center(), {2 * size.x + scaled(18), size.y});
    draw_neighbours(probe, {box.cut_left(size.x), cells});
    draw_weights(kernel, {box.cut_right(size.x), cells});
    draw_text(box, {0.4F, 0.5F}, "×", color::muted);
}

void draw_rows(Box box, const std::vector<Row>& rows) {
    for (const Row& row : rows) {
        Box line = box.cut_top(scaled(row_height));
        for (int channel = 2; channel >= 0; --channel) {
            draw_text(line.cut_right(scaled(58)), {1, 0.5F}, number_text(row.values[channel], 5),
                      color::channels[channel]);
        }
        draw_text(line, {0, 0.5F}, fitted(row.name, line.width()), color::muted);
        gui().landmarks.note("probe/" + row.name, fmt::format("{} {} {}", row.values[0], row.values[1], row.values[2]));
    }
}

std::vector<Row> arithmetic(const Filter& convolve, const Probe& probe) {
    std::vector<Row> rows{{"Sum", probe.sums}};
    const auto then = [&](std::string name, const auto& step) {
        rows.push_back({std::move(name), rows.back().values});
        for (double& value : rows.back().values) value = step(value);
    };
    const double divisor = effective_divisor(convolve);
    const double bias = convolve.get<double>("bias");
    if (divisor != 1) then("÷ " + number_text(divisor, 4), [&](double value) { return value / divisor; });
    if (convolve.get<bool>("abs")) then("Magnitude", [](double value) { return std::abs(value); });
    if (bias != 0) then(fmt::format("Bias {:+g}", bias), [&](double value) { return value + bias; });
    return rows;
}

void mark_window(const Placement& placement, Point pixel, Size window) {
    const Box box =
        placement.box_of({pixel.x - window.width / 2, pixel.y - window.height / 2, window.width, window.height});
    ImGui::GetWindowDrawList()->AddRect(box.grown(2).min, box.grown(2).max, color::backdrop);
    ImGui::GetWindowDrawList()->AddRect(box.grown(1).min, box.grown(1).max, color::warning);
}

}  // namespace

void draw_probe(Session& session, const Placement& placement, Box area) {
    const UseFont font(gui().small_font);
    PictureReader& reader = session.display.reader();
    const Point pixel = placement.pixel_at(ImGui::GetMousePos());
    const ImageView shown = session.shown_image().view;
    const PixelBytes result = pixel_of(reader.read(shown.part({pixel.x, pixel.y, 1, 1})).view, {});

    const Filter* convolve = session.shows_original() ? nullptr : probed_convolution(session.picture);
    const Kernel kernel = convolve != nullptr ? convolve->get<Kernel>("kernel") : Kernel{};
    Probe probe;
    std::vector<Row> rows;
    ImVec2 grids;
    if (convolve != nullptr) {
        probe = probe_convolution(*convolve, session.picture.probed.view, pixel, reader);
        rows = arithmetic(*convolve, probe);
        grids = grid_size(kernel) * ImVec2(2, 1) + scaled(18, 8);
    }
    rows.push_back({"Result", {1.0 * result[0], 1.0 * result[1], 1.0 * result[2]}});
    mark_window(placement, pixel, {kernel.width, kernel.height});

    const ImVec2 size =
        ImVec2(std::max(grids.x, scaled(table_width)), grids.y + scaled(row_height) * rows.size()) + scaled(20, 42);
    Box plate = Box::at({area.min.x, area.max.y - size.y}, size);
    if (plate.grown(scaled(16)).contains(ImGui::GetMousePos()))
        plate = Box::at({area.max.x - size.x, area.min.y}, size);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(plate.min, plate.max, color::overlay, scaled(7));

    Box rest = plate.grown(-scaled(10));
    Box title = rest.cut_top(scaled(22)).cut_top(scaled(16));
    const Box swatch = title.cut_right(scaled(28));
    list.AddRectFilled(swatch.min, swatch.max, color_of(result), scaled(3));
    const std::string alpha = shown.layout == Layout::rgba ? fmt::format("    alpha {}", result[3]) : "";
    draw_text(title, {0, 0.5F}, fmt::format("x {}   y {}{}", pixel.x, pixel.y, alpha));
    if (convolve != nullptr) draw_grids(rest.cut_top(grids.y), probe, kernel);
    draw_rows(rest, rows);
}

}  // namespace filterdeck
