#include "ui/chain/filter_card.hpp"

#include "core/playback/outline.hpp"
#include "ui/chain/mask_rows.hpp"
#include "ui/chain/parameter_editor.hpp"
#include "ui/code/code_panels.hpp"
#include "ui/commands/commands.hpp"
#include "ui/model/wording.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

/// What the filter took in the picture that shows, if it ran in it.
std::string cost_of(const Session& session, int index) {
    const Picture& picture = session.picture;
    if (!picture.look || index >= std::ssize(picture.look->chain)) return {};
    const Filter& ran = picture.look->chain[index];
    const bool same = ran.type == session.document.cards()[index].filter.type;
    return same && !ran.bypassed ? cost_text(picture.filter_microseconds[index]) : "";
}

/// A click folds the card. True while it is being dragged.
bool title_area(Session& session, int index, float width) {
    Card& card = session.document.cards()[index];
    Box box = next_box(width);
    const bool released = touch_area("title", box);
    const bool moved = ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > scaled(6) * scaled(6);
    const Box chevron = box.cut_left(scaled(18));
    if (released && !moved && (!card.expanded || ImGui::GetMousePos().x < chevron.max.x + scaled(4)))
        card.expanded = !card.expanded;
    const bool dragged = ImGui::IsItemActive() && moved;
    tooltip(card.filter.type->summary, "Drag to reorder");

    const std::optional<int> solo = session.document.solo();
    const bool runs = solo ? solo == index : !card.filter.bypassed;
    draw_icon(card.expanded ? Icon::expanded : Icon::collapsed, chevron.center() - scaled(4, 0), color::muted);
    {
        const UseFont font(gui().small_font);
        const std::string cost = cost_of(session, index);
        draw_text(box.cut_right(text_size(cost).x + scaled(6)), {0, 0.5F}, cost, color::muted);
    }
    const UseFont font(gui().strong_font);
    draw_text(box, {0, 0.5F}, fitted(title_of(card.filter.type->name), box.width()), runs ? color::text : color::muted);
    return dragged;
}

void handles_button(Session& session, int index) {
    const bool lit = session.view.tool == Tool::handles && session.document.selected() == index;
    const Filter& filter = session.document.cards()[index].filter;
    const EnabledIf usable(can_have_outlines(filter));
    const ImGuiID was_lit = ImGui::GetID("was lit");
    const bool clicked = icon_button("handles", Icon::handles, lit);
    // Pressing selects the card, which can light the button before it is let go.
    if (ImGui::IsItemActivated()) ImGui::GetStateStorage()->SetBool(was_lit, lit);
    if (clicked) session.view.tool = ImGui::GetStateStorage()->GetBool(was_lit) ? Tool::none : Tool::handles;
    tooltip("Draw regions and drag corners on the picture", describe(command::handles.shortcut));
}

bool title_row(Session& session, int index) {
    const float button_side = ImGui::GetFrameHeight();
    const bool solo = session.document.solo() == index;
    const bool dragged = title_area(session, index, -(2 * button_side + scaled(28) + scaled(6)));
    ImGui::SameLine(0, 0);
    handles_button(session, index);
    ImGui::SameLine(0, 0);
    const bool clicked = icon_button("more", solo ? Icon::solo : Icon::more, solo);
    tooltip("Solo, duplicate, reset or remove");
    menu("more", clicked, [&] { command_items(session, command::filter_edits); });
    ImGui::SameLine(0, scaled(6));
    bool& bypassed = session.document.cards()[index].filter.bypassed;
    if (bool on = !bypassed; toggle("on", on)) bypassed = !on;
    tooltip(bypassed ? "Switch on" : "Bypass");
    return dragged;
}

void parameter_rows(Session& session, int index, KernelEditor& kernel_editor) {
    Card& card = session.document.cards()[index];
    const std::vector<Parameter>& parameters = card.filter.type->parameters;
    for (std::size_t number = 0; number < parameters.size(); ++number) {
        if (parameters[number].type == ParameterType::kernel) {
            kernel_editor.draw(session, card);
        } else if (parameters[number].type == ParameterType::code) {
            code_rows(session, card, parameters[number]);
        } else {
            edit_parameter(session, parameters[number], card.filter.values[number], card.id);
        }
    }
    mask_rows(session, index);
}

}  // namespace

DrawnCard filter_card(Session& session, int index, KernelEditor& kernel_editor) {
    const Card& card = session.document.cards()[index];
    const Scope scope(std::to_string(index + 1), card.id);
    DrawnCard drawn;
    drawn.box = card_plate([&] {
        drawn.dragged = title_row(session, index);
        if (card.expanded) parameter_rows(session, index, kernel_editor);
    });

    const bool clicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Right);
    if (clicked && ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
        drawn.box.contains(ImGui::GetMousePos())) {
        session.document.select(index);
    }
    if (session.document.selected() == index)
        ImGui::GetWindowDrawList()->AddRect(drawn.box.min, drawn.box.max, color::faded(color::accent, 110), scaled(7));
    return drawn;
}

}  // namespace filterdeck
