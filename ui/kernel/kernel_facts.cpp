#include "ui/kernel/kernel_facts.hpp"

#include <algorithm>

#include "core/filters/convolve.hpp"
#include "core/kernels/transforms.hpp"
#include "ui/model/wording.hpp"
#include "ui/widgets/controls.hpp"

namespace filterdeck {
namespace {

constexpr int response_side = 32;
constexpr double middle_grey = 128;

ImU32 heat(float share) {
    constexpr ImU32 stops[] = {color::rgb(0x0B0D14), color::rgb(0x24499B), color::rgb(0x4FA6E8), color::rgb(0xF4F7E1)};
    const float position = std::clamp(share, 0.0F, 0.9999F) * (std::size(stops) - 1);
    const int stop = static_cast<int>(position);
    return color::mix(stops[stop], stops[stop + 1], position - stop);
}

void fact(Box& lines, std::string_view name, std::string_view value) {
    Box line = lines.cut_top(scaled(18));
    draw_text(line.cut_left(scaled(66)), {0, 0}, name, color::muted);
    draw_text(line, {0, 0}, fitted(value, line.width()));
}

void offer_grey(Filter& convolve) {
    constexpr std::string_view label = "Centre on grey";
    align_right(button_width(label));
    if (button(label)) {
        convolve["bias"] = middle_grey;
        convolve["abs"] = false;
    }
    tooltip("The weights sum to zero, so half of the result is below black. A bias of 128 shows both halves.");
}

}  // namespace

void KernelFacts::update(const Filter& convolve) {
    known_values_ = convolve.values;
    path_ = describe_path(convolve);
    const std::vector<float> gains = frequency_response(convolve.get<Kernel>("kernel"), response_side);
    peak_ = std::ranges::max(gains);
    response_.clear();
    for (const float gain : gains) response_.push_back(heat(peak_ > 0 ? gain / peak_ : 0));
}

void KernelFacts::draw(Filter& convolve) {
    if (convolve.values != known_values_) update(convolve);
    const Box whole = Box::at(ImGui::GetCursorScreenPos(), {line_width(), scaled(76)});
    Box lines = whole;
    const Box picture = lines.cut_left(whole.height());
    if (ImGui::IsRectVisible(picture.min, picture.max)) draw_response(picture);
    touch_area("response", picture);
    tooltip("The frequency response: brighter is a greater gain",
            "Flat areas are in the middle, and the finest detail is at the edges.");

    const double sum = weight_sum(convolve.get<Kernel>("kernel"));
    const double divisor = effective_divisor(convolve);
    const UseFont font(gui().small_font);
    if (sum == 0 && convolve.get<double>("bias") != middle_grey) offer_grey(convolve);
    lines.min += scaled(12, 3);
    fact(lines, "Sum", number_text(sum, 5));
    fact(lines, "Divided by", number_text(divisor, 5));
    fact(lines, "Peak gain", divisor == 0 ? "none" : number_text(peak_ / std::abs(divisor), 3));
    touch_area("planner", {lines.min, whole.max});
    tooltip(title_of(path_), "The planner picks the fastest way that gives the same pixels.");
    fact(lines, "Path", path_);
    gui().landmarks.note("path", path_);
}

void KernelFacts::draw_response(Box box) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 step = box.size() / response_side;
    // The response repeats, so the far edges are the near ones again.
    const auto color_at = [&](int x, int y) {
        return response_[y % response_side * response_side + x % response_side];
    };
    for (int y = 0; y < response_side; ++y) {
        for (int x = 0; x < response_side; ++x) {
            list.AddRectFilledMultiColor(box.min + step * ImVec2(x, y), box.min + step * ImVec2(x + 1, y + 1),
                                         color_at(x, y), color_at(x + 1, y), color_at(x + 1, y + 1),
                                         color_at(x, y + 1));
        }
    }
}

}  // namespace filterdeck
