#include "ui/code/code_panels.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text/scan.hpp"
#include "core/text/text_file.hpp"
#include "ui/model/files.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

constexpr std::size_t faults_in_card = 2;
constexpr std::size_t faults_in_editor = 8;

/// An empty path takes the file away.
void choose_code(Filter& filter, const std::string& path) {
    if (!path.empty()) return set_code(filter, load_code(path));
    filter.type = &find_filter_type(filter.type->name);
    filter.values = Filter(*filter.type).values;
}

/// Later, since the card's rows are being drawn from the parameters that this replaces.
void choose_code_later(Session& session, int card_id, const std::string& path, bool then_edit = false) {
    session.defer([&session, card_id, path, then_edit] {
        const std::optional<int> index = session.document.index_of(card_id);
        if (!index) return;
        choose_code(session.document.cards()[*index].filter, path);
        if (then_edit) session.code_desk->open_editor(session.document.cards()[*index]);
    });
}

void state_lines(const CodeState& state, std::size_t most_faults) {
    const UseFont font(gui().small_font);
    std::string said;
    const auto say = [&said](const std::string& line, ImU32 color) {
        wrapped_text(line, color);
        said += line + ' ';
    };
    if (!state.file_trouble.empty()) say(state.file_trouble, color::error);
    for (const Diagnostic& fault : std::span(state.faults).first(std::min(most_faults, state.faults.size())))
        say(fault.line > 0 ? fmt::format("Line {}: {}", fault.line, fault.message) : fault.message, color::error);
    if (state.pending) {
        say("Compiling…", color::muted);
    } else if (state.faults.empty()) {
        say("Compiled.", color::success);
    } else if (state.works) {
        say("The last good version is in use.", color::warning);
    }
    gui().landmarks.note(most_faults == faults_in_card ? "code state" : "editor state", said);
}

}  // namespace

void code_rows(Session& session, const Card& card, const Parameter& parameter) {
    const Scope scope(parameter.name);
    const CodeFile* file = code_of(card.filter);
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    form_label(title_of(parameter.name), "The function.", fmt::format("Takes {}.", describe_values(parameter)));
    if (const auto typed = text_field("value", file ? file->path : "", -(ImGui::GetFrameHeight() + gap), "none"))
        choose_code_later(session, card.id, resolve_path(trim(*typed), {}));
    tooltip(file ? file->path : "The function");
    ImGui::SameLine();
    if (icon_button("browse", Icon::folder)) session.ask_file_for(card.id, "Custom filter", choose_code);
    tooltip("Choose a file");

    const float half = std::floor((line_width() - gap) / 2);
    menu("examples", drop_down("examples", "Examples", half), [&] {
        for (const std::string_view name : example_names()) {
            if (menu_item(name, {}, file && file->path == name)) choose_code_later(session, card.id, std::string(name));
        }
    });
    ImGui::SameLine();
    CodeDesk& desk = *session.code_desk;
    const bool editing = desk.draft() != nullptr && desk.draft()->card_id == card.id;
    if (button("Edit", 0, editing ? color::accent_fill : color::control)) {
        if (editing) {
            desk.close_editor();
        } else if (file) {
            desk.open_editor(card);
        } else {
            choose_code_later(session, card.id, "sharpen", true);
        }
    }
    tooltip("Change the code beside the picture");
    if (file) return state_lines(desk.state_of(*file), faults_in_card);
    const UseFont font(gui().small_font);
    wrapped_text("Does nothing until you choose a file or an example.", color::warning);
}

void code_pane(Session& session, Box& rest) {
    CodeDesk& desk = *session.code_desk;
    const std::optional<int> index = desk.draft() ? session.document.index_of(desk.draft()->card_id) : std::nullopt;
    const CodeFile* file = index ? code_of(session.document.cards()[*index].filter) : nullptr;
    if (!file) return;
    const Draft& draft = *desk.draft();
    const CodeState state = desk.state_of(*file);
    Box box = rest.cut_left(std::round(std::min(0.6F * rest.width(), scaled(860))));
    rest.cut_left(1);

    const Scope scope("editor");
    pane("code heading", box.cut_top(ImGui::GetFrameHeight() + scaled(12)), scaled(10, 6), color::panel, [&] {
        ImGui::AlignTextToFramePadding();
        text(fitted(short_name(draft.path), line_width() - scaled(40)));
        tooltip(draft.path, is_example(draft.path) ? "Typing makes a copy of your own" : "Saved as you type");
        align_right(ImGui::GetFrameHeight());
        if (icon_button("close", Icon::close)) session.defer([&desk] { desk.close_editor(); });
        tooltip("Close the editor");
    });
    pane("code state", box.cut_bottom(scaled(96)), scaled(10, 6), color::panel,
         [&] { state_lines(state, faults_in_editor); });
    pane("code", box, {}, color::field, [&] {
        if (auto typed = code_field(draft, state.faults))
            session.defer([&session, changed = std::move(*typed)] { session.code_desk->type(session, changed); });
    });
}

}  // namespace filterdeck
