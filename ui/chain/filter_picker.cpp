#include "ui/chain/filter_picker.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "core/text/scan.hpp"
#include "ui/commands/commands.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

/// Names that start with the query, then names that hold it, then summaries that do.
std::vector<const FilterType*> matching(std::string_view query) {
    const std::string wanted = lowercase(title_of(trim(query)));
    std::vector<const FilterType*> ranks[3];
    for (const FilterType* type : filter_types()) {
        const std::size_t place = lowercase(title_of(type->name)).find(wanted);
        if (place != std::string::npos) {
            ranks[place == 0 ? 0 : 1].push_back(type);
        } else if (lowercase(type->summary).find(wanted) != std::string::npos) {
            ranks[2].push_back(type);
        }
    }
    for (const int rank : {1, 2}) ranks[0].insert(ranks[0].end(), ranks[rank].begin(), ranks[rank].end());
    return ranks[0];
}

bool filter_row(const FilterType& type, bool highlighted) {
    const Box box = Box::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, scaled(42)});
    const bool clicked = touch_area(type.name, box);
    if (highlighted || ImGui::IsItemHovered()) {
        ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, color::faded(color::accent, highlighted ? 56 : 26),
                                                  scaled(5));
    }
    const Box words{box.min + scaled(8, 5), box.max - scaled(8, 5)};
    draw_text(words, {0, 0}, title_of(type.name));
    const UseFont font(gui().small_font);
    draw_text(words, {0, 1}, fitted(type.summary, words.width()), color::muted);
    return clicked;
}

}  // namespace

void FilterPicker::draw(Session& session, float width) {
    bool open = button("Add filter", width, color::accent_fill);
    command_tooltip(command::add_filter);
    if (session.asking == Asking::filter) {
        session.asking = Asking::nothing;
        open = true;
    }
    if (open) *this = {};
    menu("filters", open, [&] { list(session); });
}

void FilterPicker::list(Session& session) {
    const Scope scope("add");
    const float width = scaled(440);
    if (ImGui::IsWindowAppearing()) focus_next_field();
    const std::string before = query_;
    const bool entered = live_text_field("search", query_, width, "Search filters");
    const std::vector<const FilterType*> types = matching(query_);
    if (types.empty()) {
        text("No filter matches.", color::muted);
        return;
    }
    const int moved = (was_pressed(GLFW_KEY_DOWN) ? 1 : 0) - (was_pressed(GLFW_KEY_UP) ? 1 : 0);
    highlighted_ = query_ != before ? 0 : std::clamp(highlighted_ + moved, 0, static_cast<int>(types.size()) - 1);

    const FilterType* chosen = entered ? types[highlighted_] : nullptr;
    const float room = ImGui::GetIO().DisplaySize.y - scaled(170);
    ImGui::BeginChild("rows", {width, std::min({scaled(42) * types.size(), scaled(42) * 12.5F, room})});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2());
    for (int index = 0; index < std::ssize(types); ++index) {
        if (filter_row(*types[index], index == highlighted_)) chosen = types[index];
        if (index == highlighted_ && (moved != 0 || query_ != before)) ImGui::SetScrollHereY();
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    if (chosen == nullptr) return;
    session.defer([&session, chosen] { session.document.append(Filter(*chosen)); });
    ImGui::CloseCurrentPopup();
}

}  // namespace filterdeck
