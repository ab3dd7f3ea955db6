#include "ui/widgets/landmarks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "core/text/text_file.hpp"
#include "ui/widgets/gui.hpp"

namespace filterdeck {

void Landmarks::note(std::string_view name, Box box) {
    if (!wanted()) return;
    note(name, fmt::format("{:.0f} {:.0f} {:.0f} {:.0f}", box.min.x, box.min.y, box.width(), box.height()));
}

void Landmarks::note(std::string_view name, std::string_view value) {
    if (!wanted()) return;
    std::string line = fmt::format("{}{}\t{}", prefix_, name, value);
    std::replace(line.begin(), line.end(), '\n', ' ');
    lines_ += line + '\n';
}

void Landmarks::publish() {
    if (lines_.empty()) return;  // The picture was shown again under the same panels.
    if (lines_ != published_) write_text_file(path_, lines_);
    published_.swap(lines_);
    lines_.clear();
}

void landmark(std::string_view name) {
    if (ImGui::IsItemVisible()) gui().landmarks.note(name, Box::of_last_item());
}

Scope::Scope(std::string_view name) : Scope(name, static_cast<int>(std::hash<std::string_view>{}(name))) {}

Scope::Scope(std::string_view name, int id) : outer_length_(gui().landmarks.prefix_.size()) {
    gui().landmarks.prefix_.append(name).push_back('/');
    ImGui::PushID(id);
}

Scope::~Scope() {
    ImGui::PopID();
    gui().landmarks.prefix_.resize(outer_length_);
}

}  // namespace filterdeck
