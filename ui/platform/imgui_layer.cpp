#include "ui/platform/imgui_layer.hpp"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

#include <cmath>

#include "core/error.hpp"
#include "ui/embedded.hpp"
#include "ui/widgets/theme.hpp"

namespace filterdeck {
namespace {

// Latin, Greek and Cyrillic for names of files; punctuation, arrows and the minus sign.
constexpr ImWchar text_glyphs[] = {0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x2026, 0x2190, 0x2193, 0x2212, 0x2212, 0};
constexpr ImWchar latin_glyphs[] = {0x20, 0xFF, 0x2010, 0x2026, 0x2212, 0x2212, 0};

ImFont* add_font(std::string_view file, float pixels, const ImWchar* glyphs) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;
    // ImGui only reads the file, but does not say so.
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()),
                                                      std::round(pixels), &config, glyphs);
}

}  // namespace

ImguiLayer::ImguiLayer(GlWindow& window) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.UserData = &gui_;
    io.ConfigInputTextCursorBlink = false;  // A blinking cursor would keep an idle window drawing.
    if (!ImGui_ImplGlfw_InitForOpenGL(window.handle(), true) || !ImGui_ImplOpenGL3_Init("#version 330 core")) {
        throw Error("cannot start Dear ImGui on this OpenGL driver");
    }
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

ImguiLayer::~ImguiLayer() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void ImguiLayer::rescale() {
    content_scale_ = window_.content_scale();
    gui_.pixel_ratio = window_.pixel_ratio();
    gui_.scale = content_scale_ / gui_.pixel_ratio;
    apply_theme(gui_.scale);

    ImGuiIO& io = ImGui::GetIO();
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    io.Fonts->Clear();
    io.FontGlobalScale = 1 / gui_.pixel_ratio;
    add_font(regular_font_file, 16 * content_scale_, text_glyphs);
    gui_.strong_font = add_font(strong_font_file, 16 * content_scale_, latin_glyphs);
    gui_.small_font = add_font(regular_font_file, 14 * content_scale_, text_glyphs);
    gui_.code_font = add_font(code_font_file, 15 * content_scale_, text_glyphs);
    if (!ImGui_ImplOpenGL3_CreateFontsTexture()) throw Error("cannot load the window's fonts");
}

void ImguiLayer::begin_frame() {
    if (content_scale_ != window_.content_scale()) rescale();
    gui_.redraw_in.reset();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
#if IMGUI_VERSION_NUM < 18700
    // This ImGui takes a press to be where the mouse is now, so a quick drag would miss its handle.
    if (const std::optional<Point> press = window_.take_press()) ImGui::GetIO().MousePos = ImVec2(press->x, press->y);
#endif
    ImGui::NewFrame();
}

bool ImguiLayer::draws_on(Rect pixels) const {
    const ImDrawData& data = *ImGui::GetDrawData();
    const ImVec2 least = ImVec2(pixels.x, pixels.y) / data.FramebufferScale;
    const ImVec2 most = ImVec2(pixels.x + pixels.width, pixels.y + pixels.height) / data.FramebufferScale;
    const auto reaches = [&](ImVec2 min, ImVec2 max) {
        return min.x < most.x && min.y < most.y && max.x > least.x && max.y > least.y;
    };
    for (int index = 0; index < data.CmdListsCount; ++index) {
        const ImDrawList& list = *data.CmdLists[index];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const ImVec4 clip = command.ClipRect;
            if (!reaches({clip.x, clip.y}, {clip.z, clip.w})) continue;
            const ImDrawIdx* corners = list.IdxBuffer.Data + command.IdxOffset;
            const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
            for (unsigned first = 0; first < command.ElemCount; first += 3) {
                const auto corner = [&](unsigned offset) { return vertices[corners[first + offset]].pos; };
                const auto [left, right] = std::minmax({corner(0).x, corner(1).x, corner(2).x});
                const auto [top, bottom] = std::minmax({corner(0).y, corner(1).y, corner(2).y});
                if (reaches({left, top}, {right, bottom})) return true;
            }
        }
    }
    return false;
}

void ImguiLayer::paint() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace filterdeck
