// ImGui's field has one colour, so it is left invisible and the text is drawn under it. It is as large as its text,
// and scrolls together with the line numbers.
#include <GLFW/glfw3.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cfloat>
#include <utility>

#include "core/custom/tokens.hpp"
#include "core/text/scan.hpp"
#include "ui/code/code_panels.hpp"
#include "ui/widgets/text.hpp"

namespace filterdeck {
namespace {

constexpr std::string_view code_keywords[] = {
    "__device__", "auto",   "bool",   "break",  "case",     "const",  "constexpr", "continue", "do",    "double",
    "else",       "false",  "float",  "float2", "float3",   "float4", "for",       "if",       "int",   "return",
    "static",     "struct", "switch", "true",   "unsigned", "void",   "while",     "Sampler",  "Border"};

ImU32 color_of(const CodeToken& token) {
    switch (token.kind) {
        case CodeToken::Kind::comment: return color::muted;
        case CodeToken::Kind::number: return color::warning;
        case CodeToken::Kind::quoted:
        case CodeToken::Kind::directive: return color::success;
        default: return std::ranges::count(code_keywords, token.text) > 0 ? color::accent : color::text;
    }
}

/// Not rounded, as CalcTextSize's is.
ImVec2 exact_size(std::string_view text) {
    return ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, text.data(), text.data() + text.size());
}

/// From the start of its line.
float indent_at(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    return exact_size(before.substr(before.rfind('\n') + 1)).x;
}

int lines_in(std::string_view text) {
    return 1 + static_cast<int>(std::ranges::count(text, '\n'));
}

void draw_code(std::string_view text, ImVec2 corner, const std::vector<Diagnostic>& faults) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Box view = Box::at(ImGui::GetWindowPos(), ImGui::GetWindowSize());
    const float height = ImGui::GetFontSize();
    const auto top_of = [&](int line) { return corner.y + height * static_cast<float>(line - 1); };
    const auto shows = [&](int line) { return top_of(line) + height > view.min.y && top_of(line) < view.max.y; };

    for (int line = lines_in(text); line > 0; --line) {
        if (!shows(line)) continue;
        const bool faulty = std::ranges::count(faults, line, &Diagnostic::line) > 0;
        const Box row{{view.min.x, top_of(line)}, {view.max.x, top_of(line) + height}};
        if (faulty) list.AddRectFilled(row.min, row.max, color::faded(color::error, 45));
        draw_text({row.min, {corner.x - scaled(12), row.max.y}}, {1, 0}, std::to_string(line),
                  faulty ? color::error : color::faded(color::muted, 140));
    }
    for (const CodeToken& token : code_tokens(text)) {
        std::string_view rest = token.text;
        for (int line = token.line; !rest.empty(); ++line) {
            const std::string_view piece = take_line(rest);
            if (!shows(line) || piece.empty()) continue;
            list.AddText({corner.x + indent_at(text, piece.data() - text.data()), top_of(line)}, color_of(token),
                         piece.data(), piece.data() + piece.size());
        }
    }
}

/// Also keeps it in view when it has moved.
void draw_caret(std::string_view text, int offset, ImVec2 corner) {
    const float height = ImGui::GetFontSize();
    const ImVec2 top =
        corner + ImVec2(indent_at(text, offset), height * static_cast<float>(lines_in(text.substr(0, offset)) - 1));
    ImGui::GetWindowDrawList()->AddRectFilled(top, top + ImVec2(scaled(1.5F), height), color::text);

    int& earlier = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("caret"), -1);
    if (std::exchange(earlier, offset) == offset) return;
    const ImVec2 least = ImGui::GetWindowPos() + ImVec2(scaled(56), 0);
    const ImVec2 most = ImGui::GetWindowPos() + ImGui::GetWindowSize() - ImVec2(2 * height, 2 * height);
    // Keys bring the line numbers back as soon as they can; the text holds still under the mouse.
    const float wanted = ImGui::IsAnyMouseDown() ? std::clamp(top.x, least.x, std::max(least.x, most.x)) : most.x;
    ImGui::SetScrollX(std::max(ImGui::GetScrollX() + top.x - wanted, 0.0F));
    ImGui::SetScrollY(ImGui::GetScrollY() + top.y - std::clamp(top.y, least.y, std::max(least.y, most.y)));
}

/// Notes the caret's place, and starts a new line with the indentation of the one above.
int follow_caret(ImGuiInputTextCallbackData* data) {
    const std::string_view before(data->Buf, data->CursorPos);
    if (was_pressed(GLFW_KEY_ENTER) && before.ends_with('\n')) {
        const std::string_view above = before.substr(before.substr(0, before.size() - 1).rfind('\n') + 1);
        data->InsertChars(data->CursorPos, std::string(above.substr(0, above.find_first_not_of(" \t"))).c_str());
    }
    *static_cast<int*>(data->UserData) = data->CursorPos;
    return 0;
}

}  // namespace

std::optional<std::string> code_field(const Draft& draft, const std::vector<Diagnostic>& faults) {
    ImGui::BeginChild("scrolled", {}, false, ImGuiWindowFlags_HorizontalScrollbar);
    gui().landmarks.note("editor text", Box::at(ImGui::GetWindowPos(), ImGui::GetWindowSize()));
    std::string typed = draft.text;
    bool changed = false;
    {
        const UseFont font(gui().code_font);
        const ImVec2 inset = scaled(48, 8);
        const ImVec2 room = ImGui::GetContentRegionAvail() - inset;
        const ImVec2 needed = exact_size(typed) + ImVec2(4, 3) * ImGui::GetFontSize();
        ImGui::SetCursorPos(inset);
        const ImVec2 corner = ImGui::GetCursorScreenPos();

        int caret = -1;
        ImGui::PushID(draft.version);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2());
        ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, 0.01F);
        for (const ImGuiCol part : {ImGuiCol_Text, ImGuiCol_FrameBg}) ImGui::PushStyleColor(part, ImU32{0});
        changed = ImGui::InputTextMultiline("##code", &typed, {std::max(room.x, needed.x), std::max(room.y, needed.y)},
                                            ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_CallbackAlways,
                                            follow_caret, &caret);
        ImGui::PopStyleColor(2);
        ImGui::PopStyleVar(2);
        ImGui::PopID();

        // Escape leaves the field. ImGui also takes back all that was typed, which is already saved.
        if (was_pressed(GLFW_KEY_ESCAPE)) typed = draft.text;
        draw_code(typed, corner, faults);
        if (caret >= 0) draw_caret(typed, caret, corner);
    }
    ImGui::EndChild();
    return changed && typed != draft.text ? std::optional(std::move(typed)) : std::nullopt;
}

}  // namespace filterdeck
