#include "ui/platform/keyboard.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <imgui.h>

namespace filterdeck {
namespace {

/// GLFW names keys by their place on a US keyboard; a shortcut goes by the letter that is printed on the key.
int printed_key(const KeyEvent& event) {
    if (event.key == GLFW_KEY_KP_ENTER) return GLFW_KEY_ENTER;
    const char* name = event.key == GLFW_KEY_UNKNOWN ? nullptr : glfwGetKeyName(event.key, event.scancode);
    if (name == nullptr) return event.key;
    if (name[0] >= 'a' && name[0] <= 'z') return name[0] - 'a' + 'A';
    return name[0] == '+' ? '=' : name[0] == '-' ? '-' : event.key;
}

/// Newer ImGui's GLFW layer takes the modifiers as they are now, not as they were at a press that has waited.
void restore_modifiers([[maybe_unused]] const std::optional<KeyPress>& pressed) {
#if IMGUI_VERSION_NUM >= 18900
    ImGuiIO& io = ImGui::GetIO();
    const bool waited = pressed && pressed->shortcut.key < GLFW_KEY_LEFT_SHIFT;
    io.ConfigInputTrickleEventQueue = !waited;
    if (!waited) return;
    io.AddKeyEvent(ImGuiMod_Ctrl, pressed->shortcut.control);
    io.AddKeyEvent(ImGuiMod_Shift, pressed->shortcut.shift);
#endif
}

std::string key_name(int key) {
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return "F" + std::to_string(key - GLFW_KEY_F1 + 1);
    switch (key) {
        case GLFW_KEY_SPACE: return "Space";
        case GLFW_KEY_ENTER: return "Enter";
        case GLFW_KEY_LEFT: return "Left";
        case GLFW_KEY_RIGHT: return "Right";
        case GLFW_KEY_UP: return "Up";
        case GLFW_KEY_DOWN: return "Down";
        case GLFW_KEY_HOME: return "Home";
        case GLFW_KEY_END: return "End";
        case GLFW_KEY_DELETE: return "Delete";
        case GLFW_KEY_EQUAL: return "+";
        default: return {static_cast<char>(key)};
    }
}

}  // namespace

std::string describe(Shortcut shortcut) {
    if (shortcut.key == 0) return {};
    return std::string(shortcut.control ? "Ctrl+" : "") + (shortcut.shift ? "Shift+" : "") + key_name(shortcut.key);
}

std::optional<KeyPress> Keyboard::feed() {
    std::optional<KeyPress> pressed;
    bool changed = false;
    for (auto& events = window_.keys(); !events.empty(); events.pop_front()) {
        const KeyEvent& event = events.front();
        if (event.character != 0) {
            ImGui_ImplGlfw_CharCallback(window_.handle(), event.character);
            continue;
        }
        // Repeats that piled up behind a slow frame count once.
        if (changed && event.action == GLFW_REPEAT) continue;
        if (changed) break;
        changed = true;
        ImGui_ImplGlfw_KeyCallback(window_.handle(), event.key, event.scancode, event.action, event.modifiers);
        const int key = printed_key(event);
        if (event.action == GLFW_RELEASE) {
            if (key == held_) held_ = 0;
        } else if ((event.modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) == 0) {
            const Shortcut shortcut{key, (event.modifiers & GLFW_MOD_CONTROL) != 0,
                                    (event.modifiers & GLFW_MOD_SHIFT) != 0 && key != GLFW_KEY_EQUAL};
            if (event.action == GLFW_PRESS && key < GLFW_KEY_LEFT_SHIFT) ++presses_;
            pressed = KeyPress{shortcut, event.action == GLFW_REPEAT};
            if (!shortcut.control) held_ = key;
        }
    }
    restore_modifiers(pressed);
    return pressed;
}

}  // namespace filterdeck
