#include <algorithm>

#include "ui/viewer/inspectors.hpp"
#include "ui/widgets/text.hpp"

namespace filterdeck {

void draw_histogram(const Histogram& counts, Box area) {
    const ImVec2 size = scaled(256 + 16, 96);
    const Box plate = Box::at({area.max.x - size.x, area.max.y - size.y}, size);
    const Box plot = plate.grown(-scaled(8));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(plate.min, plate.max, color::overlay, scaled(7));
    gui().landmarks.note("histogram", plot);

    // Clipped pixels pile up at the ends, and would flatten the rest; so would flat areas on a linear scale.
    int tallest = 1;
    for (const auto& channel : counts)
        tallest = std::max(tallest, *std::max_element(channel.begin() + 1, channel.end() - 1));
    const float step = plot.width() / 256;
    for (int value = 0; value < 256; ++value) {
        // Where the channels overlap they add up, as light does.
        std::array<int, 3> order{0, 1, 2};
        std::ranges::sort(order, std::greater(), [&](int channel) { return counts[channel][value]; });
        int mixed[3] = {46, 50, 58};
        for (const int channel : order) {
            mixed[channel] += 120;
            const float share = std::sqrt(std::min(1.0F * counts[channel][value] / tallest, 1.0F));
            const ImVec2 foot(plot.min.x + value * step, plot.max.y);
            list.AddRectFilled(foot - ImVec2(0, std::ceil(share * plot.height())), foot + ImVec2(step, 0),
                               IM_COL32(mixed[0], mixed[1], mixed[2], 255));
        }
    }
}

}  // namespace filterdeck
