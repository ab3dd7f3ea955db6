#include "ui/kernel/kernel_grid.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <functional>

#include "core/error.hpp"
#include "core/text/kernel_text.hpp"
#include "core/text/scan.hpp"
#include "ui/widgets/controls.hpp"

namespace filterdeck {
namespace {

constexpr int frames_to_focus = 3;

CellLayout lay_out(const Kernel& kernel) {
    const float room = line_width() + scaled(2);
    const float side = room / std::max(kernel.width, kernel.height);
    const ImVec2 cell(std::min(side, scaled(110)), std::min(side, scaled(34)));
    const ImVec2 size = cell * ImVec2(kernel.width, kernel.height);
    return {Box::at(ImGui::GetCursorScreenPos() + ImVec2(std::floor((room - size.x) / 2), 0), size),
            {kernel.width, kernel.height}};
}

std::string exact_text(float weight) {
    return fmt::format("{}", weight);
}

/// Whole weights stay whole; others move by a round hundredth or so of the greatest.
double drag_step(const Kernel& kernel) {
    if (std::ranges::all_of(kernel.weights, [](float weight) { return weight == std::round(weight); })) return 1;
    return std::pow(10.0, std::floor(std::log10(greatest_magnitude(kernel))) - 1);
}

}  // namespace

float parse_weight(const std::string& typed) {
    if (trim(typed).empty()) return 0;
    const Kernel kernel = parse_kernel(typed).divided();
    if (kernel.weights.size() != 1) throw UsageError("a cell takes one number, not " + excerpt(typed));
    return kernel.weights[0];
}

void KernelGrid::draw(Kernel& kernel, Notices& notices) {
    const CellLayout layout = lay_out(kernel);
    if (ImGui::IsRectVisible(layout.box.min, layout.box.max)) draw_weights(kernel, layout);
    if (typing_in_ && (typing_in_->x >= kernel.width || typing_in_->y >= kernel.height)) typing_in_.reset();
    if (typing_in_) type(kernel, layout, notices);

    touch_area("grid", layout.box);
    if (!ImGui::IsMousePosValid()) return;
    if (ImGui::IsItemHovered() && ImGui::IsMouseDown(ImGuiMouseButton_Right)) paint(kernel, layout, 0);
    if (!painting) {
        drag(kernel, layout);
    } else if (ImGui::IsItemActive()) {
        paint(kernel, layout, brush);
    }
    if (!ImGui::IsItemHovered() && !press_) return;
    const Point cell = press_ ? press_->cell : layout.cell_at(ImGui::GetMousePos());
    const Box box = layout.box_of(cell);
    if (box.width() >= scaled(60)) return;  // The cell shows its own number.
    ImGui::GetWindowDrawList()->AddRect(box.min, box.max, color::text);
    floating_badge({box.center().x, box.min.y - scaled(6)}, exact_text(kernel.at(cell.x, cell.y)));
}

void KernelGrid::type(Kernel& kernel, const CellLayout& layout, Notices& notices) {
    const Box cell = layout.box_of(*typing_in_);
    const float width = std::max(cell.width() - scaled(2), scaled(60));
    const float left =
        std::min(cell.center().x - width / 2 - scaled(1), ImGui::GetCursorScreenPos().x + line_width() - width);
    ImGui::SetCursorScreenPos({std::round(std::max(left, ImGui::GetCursorScreenPos().x)),
                               std::round(cell.center().y - ImGui::GetFrameHeight() / 2 - scaled(1))});
    if (frames_typing_++ == 0) focus_next_field();

    // Tab moves the one field to the next cell, so that it never loses the keyboard.
    std::function<void(ImGuiInputTextCallbackData&)> on_tab = [&](ImGuiInputTextCallbackData& field) {
        enter(kernel, field.Buf, notices);
        const int count = kernel.width * kernel.height;
        const int next =
            (typing_in_->y * kernel.width + typing_in_->x + (ImGui::GetIO().KeyShift ? count - 1 : 1)) % count;
        typing_in_ = Point{next % kernel.width, next / kernel.width};
        field.DeleteChars(0, field.BufTextLen);
        field.InsertChars(0, exact_text(kernel.weights[next]).c_str());
        field.SelectAll();
    };
    const auto callback = [](ImGuiInputTextCallbackData* field) {
        (*static_cast<decltype(on_tab)*>(field->UserData))(*field);
        return 0;
    };
    ImGui::SetNextItemWidth(width);
    ImGui::InputText("##cell", &typed_, ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CallbackCompletion,
                     callback, &on_tab);
    const Box field = Box::of_last_item();
    ImGui::GetWindowDrawList()->AddRect(field.min, field.max, color::text, ImGui::GetStyle().FrameRounding);
    if (ImGui::IsItemActive() || (frames_typing_ <= frames_to_focus && !ImGui::IsItemDeactivated())) return;
    if (!was_pressed(GLFW_KEY_ESCAPE)) enter(kernel, typed_, notices);
    typing_in_.reset();
}

void KernelGrid::enter(Kernel& kernel, const std::string& typed, Notices& notices) const {
    try {
        symmetry.set(kernel, *typing_in_, parse_weight(typed));
    } catch (const UsageError& error) {
        notices.post(Tone::error, error.what());
    }
}

void KernelGrid::drag(Kernel& kernel, const CellLayout& layout) {
    if (ImGui::IsItemActivated()) {
        const Point cell = layout.cell_at(ImGui::GetMousePos());
        press_ = Press{cell, kernel.at(cell.x, cell.y), drag_step(kernel)};
    }
    if (!press_) return;
    if (!ImGui::IsItemActive()) {
        if (!press_->dragged) {
            typing_in_ = press_->cell;
            typed_ = exact_text(press_->weight);
            frames_typing_ = 0;
        }
        press_.reset();
    } else if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        press_->dragged = true;
        const ImVec2 moved = ImGui::GetMouseDragDelta();
        const double steps = std::round(press_->weight / press_->step) + std::round((moved.x - moved.y) / scaled(10));
        symmetry.set(kernel, press_->cell, static_cast<float>(steps * press_->step + 0.0));
    }
}

void KernelGrid::paint(Kernel& kernel, const CellLayout& layout, float weight) const {
    const ImGuiIO& io = ImGui::GetIO();
    const bool began = ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Right);
    const ImVec2 stroke = began ? ImVec2() : io.MouseDelta;
    const int steps = static_cast<int>(std::hypot(stroke.x, stroke.y)) + 1;
    for (int step = 0; step < steps; ++step) {
        const ImVec2 point = io.MousePos - stroke * (static_cast<float>(step) / steps);
        if (layout.box.contains(point)) symmetry.set(kernel, layout.cell_at(point), weight);
    }
}

}  // namespace filterdeck
