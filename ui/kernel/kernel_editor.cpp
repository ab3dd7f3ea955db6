#include "ui/kernel/kernel_editor.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include "core/error.hpp"
#include "core/filters/convolve.hpp"
#include "core/kernels/transforms.hpp"
#include "core/limits.hpp"
#include "core/text/text_file.hpp"
#include "ui/commands/commands.hpp"
#include "ui/model/files.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

void side_field(Session& session, std::string_view name, Kernel& kernel, int Size::*side) {
    Size size{kernel.width, kernel.height};
    const std::optional<std::string> typed = text_field(name, std::to_string(size.*side), scaled(36));
    tooltip(fmt::format("The kernel's {}, from 1 to {}", name, max_kernel_side));
    if (!typed) return;
    session.attempt([&] {
        size.*side = std::get<int>(parse_value(integer_parameter(name, 1, {1, max_kernel_side}, ""), *typed));
        kernel = resized(kernel, size);
    });
}

void transform_menu(Kernel& kernel) {
    menu("transform", drop_down("transform", "Transform", scaled(98), color::control), [&] {
        if (menu_item("Transpose")) kernel = transposed(kernel);
        if (menu_item("Rotate anticlockwise")) kernel = rotated(kernel);
        if (menu_item("Flip left to right")) kernel = flipped_horizontally(kernel);
        if (menu_item("Flip top to bottom")) kernel = flipped_vertically(kernel);
        ImGui::Separator();
        if (menu_item("Grow by a ring")) kernel = resized(kernel, {kernel.width + 2, kernel.height + 2});
        if (menu_item("Shrink by a ring")) kernel = resized(kernel, {kernel.width - 2, kernel.height - 2});
        if (menu_item("Clear")) kernel.weights.assign(kernel.weights.size(), 0);
    });
}

/// With the divisor that is in effect, so that the text is the same filter in another program.
std::string written(const Filter& convolve, KernelStyle style) {
    const double divisor = effective_divisor(convolve);
    const bool needed = divisor != 1 || convolve.get_if_set<double>("divisor");
    return format_kernel(convolve.get<Kernel>("kernel"), style, needed ? std::optional(divisor) : std::nullopt);
}

void file_items(Session& session, const Card& card) {
    if (menu_item("Load…")) {
        session.ask_file_for(card.id, "Load a kernel",
                             [](Filter& filter, const std::string& path) { set_kernel(filter, load_kernel(path)); });
    }
    if (menu_item("Save…")) {
        const auto save = [&session, contents = written(card.filter, KernelStyle::plain)](const std::string& path) {
            write_text_file(path, contents.ends_with('\n') ? contents : contents + '\n');
            session.notices.post(Tone::done, "Saved " + short_name(path));
        };
        session.attempt([&] {
            session.file_dialog.ask({"Save the kernel", true, folder_of(session.status.input) + "kernel.txt", save});
        });
    }
    ImGui::Separator();
    constexpr const Command* paste[] = {&command::paste_kernel};
    command_items(session, paste);
    for (const auto& [label, style] :
         {std::pair("Copy as NumPy", KernelStyle::numpy), std::pair("Copy as C", KernelStyle::c),
          std::pair("Copy as plain text", KernelStyle::plain)}) {
        if (!menu_item(label)) continue;
        ImGui::SetClipboardText(written(card.filter, style).c_str());
        session.notices.post(Tone::done, "Copied the kernel");
    }
}

}  // namespace

void KernelEditor::draw(Session& session, Card& card) {
    const Scope scope("kernel");
    auto& kernel = std::get<Kernel>(card.filter["kernel"]);
    source_.draw_list(card.filter, -(2 * scaled(36) + scaled(16) + 2 * scaled(6) + ImGui::GetFrameHeight()));
    ImGui::SameLine();
    side_field(session, "width", kernel, &Size::width);
    ImGui::SameLine(0, scaled(16));
    draw_text(Box::at(ImGui::GetCursorScreenPos(), {-scaled(16), ImGui::GetFrameHeight()}), {0.5F, 0.5F}, "×",
              color::muted);
    side_field(session, "height", kernel, &Size::height);
    ImGui::SameLine();
    const bool clicked = icon_button("file", Icon::folder);
    tooltip("Load, save, paste or copy the kernel");
    menu("file", clicked, [&] { file_items(session, card); });
    source_.draw_sliders(session, card);

    facts_.draw(card.filter);
    tool_row(session, kernel);
    if (as_text_) {
        text_box(card.filter);
    } else {
        grid_.draw(kernel, session.notices);
    }
}

void KernelEditor::tool_row(Session& session, Kernel& kernel) {
    transform_menu(kernel);
    ImGui::SameLine();
    symmetry_menu(kernel);
    const float brush_width = grid_.painting ? scaled(42) : 0;
    align_right(2 * ImGui::GetFrameHeight() + brush_width);
    if (grid_.painting) {
        if (const auto typed = text_field("brush", fmt::format("{}", grid_.brush), brush_width - scaled(2))) {
            session.attempt([&] { grid_.brush = parse_weight(*typed); });
        }
        tooltip("The weight that the brush paints");
        ImGui::SameLine(0, scaled(2));
    }
    if (icon_button("paint", Icon::brush, grid_.painting)) {
        grid_.painting = !grid_.painting;
        as_text_ = false;
    }
    tooltip("Paint weights", "The right button clears them.");
    ImGui::SameLine(0, 0);
    if (icon_button("as text", Icon::text, as_text_)) {
        as_text_ = !as_text_;
        grid_.painting = false;
        text_kernel_.reset();
    }
    tooltip("Edit as text", "Takes rows of numbers, NumPy, MATLAB, C or a spreadsheet's cells.");
}

void KernelEditor::symmetry_menu(const Kernel& kernel) {
    Symmetry& locks = grid_.symmetry;
    const bool clicked =
        drop_down("symmetry", "Symmetry", scaled(98), locks.any() ? color::accent_fill : color::control);
    tooltip("Makes other cells follow the one that you edit");
    menu("symmetry", clicked, [&] {
        locks.left_right ^= menu_item("Left and right", {}, locks.left_right);
        locks.top_bottom ^= menu_item("Top and bottom", {}, locks.top_bottom);
        locks.diagonal ^= menu_item("Diagonal", {}, locks.diagonal, kernel.width == kernel.height || locks.diagonal);
        locks.opposite ^= menu_item("Through the centre", {}, locks.opposite);
    });
}

void KernelEditor::text_box(Filter& convolve) {
    const auto& kernel = convolve.get<Kernel>("kernel");
    if (text_kernel_ != kernel) {
        text_ = format_kernel(kernel, KernelStyle::plain, convolve.get_if_set<double>("divisor"));
        text_error_.clear();
    }
    if (ImGui::InputTextMultiline("##text", &text_, {line_width(), scaled(120)})) {
        try {
            set_kernel(convolve, parse_kernel(text_));
            text_error_.clear();
        } catch (const Error& error) {
            text_error_ = error.what();
        }
    }
    landmark("text");
    text_kernel_ = kernel;
    if (text_error_.empty()) return;
    const UseFont font(gui().small_font);
    wrapped_text(text_error_, color::error);
    gui().landmarks.note("text error", text_error_);
}

}  // namespace filterdeck
