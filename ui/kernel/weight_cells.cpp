#include "ui/kernel/weight_cells.hpp"

#include <algorithm>

#include "ui/model/wording.hpp"
#include "ui/widgets/text.hpp"

namespace filterdeck {
namespace {

constexpr ImU32 positive = color::rgb(0x2F7BDB);
constexpr ImU32 negative = color::rgb(0xC7642B);

/// In as many digits as fit in `width`; empty if none do.
std::string weight_text(float weight, float width) {
    for (int digits = 5; digits > 0; --digits) {
        std::string words = number_text(weight, digits);
        if (const std::size_t zero = weight < 0 ? 1 : 0; digits < 3 && words.compare(zero, 2, "0.") == 0)
            words.erase(zero, 1);
        const bool too_fine = digits > 3 && words.find('.') != std::string::npos;
        if (!too_fine && text_size(words).x <= width) return words;
    }
    return {};
}

/// For every cell or for none, since a blank among numbers would read as 0.
std::vector<std::string> weight_texts(const Kernel& kernel, float width) {
    std::vector<std::string> texts;
    for (const float weight : kernel.weights) {
        if (texts.emplace_back(weight_text(weight, width)).empty()) return {};
    }
    return texts;
}

}  // namespace

Box CellLayout::box_of(Point cell) const {
    const auto corner = [&](int x, int y) {
        return ImVec2(std::round(box.min.x + box.width() * x / cells.width),
                      std::round(box.min.y + box.height() * y / cells.height));
    };
    return {corner(cell.x, cell.y), corner(cell.x + 1, cell.y + 1)};
}

Point CellLayout::cell_at(ImVec2 point) const {
    const ImVec2 share = (point - box.min) / box.size();
    return {static_cast<int>(std::clamp(share.x * cells.width, 0.0F, cells.width - 1.0F)),
            static_cast<int>(std::clamp(share.y * cells.height, 0.0F, cells.height - 1.0F))};
}

float greatest_magnitude(const Kernel& kernel) {
    float greatest = 0;
    for (const float weight : kernel.weights) greatest = std::max(greatest, std::abs(weight));
    return greatest;
}

void draw_weights(const Kernel& kernel, const CellLayout& layout) {
    const ImVec2 cell_size = layout.box_of({}).size();
    const UseFont font(cell_size.x >= scaled(44) ? ImGui::GetFont() : gui().small_font);
    const bool roomy = cell_size.y >= ImGui::GetFontSize() + scaled(2) && cell_size.x >= scaled(22);
    const std::vector<std::string> texts =
        roomy ? weight_texts(kernel, cell_size.x - scaled(4)) : std::vector<std::string>();
    const float gap = roomy ? scaled(2) : cell_size.x >= scaled(7) ? 1 : 0;
    const float greatest = std::max(greatest_magnitude(kernel), 1e-30F);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int y = 0; y < kernel.height; ++y) {
        for (int x = 0; x < kernel.width; ++x) {
            Box box = layout.box_of({x, y});
            box.max -= ImVec2(gap, gap);
            const float weight = kernel.at(x, y);
            const float strength = std::sqrt(std::abs(weight) / greatest);
            list.AddRectFilled(box.min, box.max, color::mix(color::field, weight < 0 ? negative : positive, strength),
                               roomy ? scaled(3) : 0);
            if (texts.empty()) continue;
            draw_text(box, {0.5F, 0.5F}, texts[y * kernel.width + x], weight == 0 ? color::muted : color::text);
        }
    }
    Box anchor = layout.box_of({kernel.width / 2, kernel.height / 2});
    anchor.max -= ImVec2(gap, gap);
    list.AddRect(anchor.min, anchor.max, color::faded(color::text, 150), roomy ? scaled(3) : 0);
}

}  // namespace filterdeck
