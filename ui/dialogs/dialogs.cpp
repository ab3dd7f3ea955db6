#include "ui/dialogs/dialogs.hpp"

#include "core/text/preset.hpp"
#include "core/text/scan.hpp"
#include "core/text/text_file.hpp"
#include "ui/model/files.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

void confirm_quitting(Session& session, bool& open) {
    dialog("Quit now?", open, scaled(400), [&] {
        wrapped_text("An export is still running. Quitting cancels it, and nothing of it is kept.");
        if (!dialog_buttons("Quit", true, open)) return;
        session.export_job.reset();
        session.window.set_closing(true);
    });
}

}  // namespace

void Dialogs::draw(Session& session) {
    // Each is drawn even when it is not asked for, which is how it comes to close.
    const auto show = [&](Asking which, const std::function<void(bool&)>& draw_dialog) {
        bool open = session.asking == which;
        draw_dialog(open);
        if (!open && session.asking == which) session.asking = Asking::nothing;
    };
    show(Asking::location, [&](bool& open) { location(session, open); });
    show(Asking::preset_name, [&](bool& open) { preset_name(session, open); });
    show(Asking::export_settings, [&](bool& open) { export_.draw(session, open); });
    show(Asking::quit, [&](bool& open) { confirm_quitting(session, open); });
    show(Asking::shortcuts, shortcut_list);
}

void Dialogs::location(Session& session, bool& open) {
    dialog("Open a camera or stream", open, scaled(480), [&] {
        if (ImGui::IsWindowAppearing()) {
            location_.clear();
            focus_next_field();
        }
        const bool entered = live_text_field("input", location_, 0, "camera:0");
        wrapped_text("Such as camera:1, a URL, frames/%04d.png or pattern:1920x1080.");
        const std::string input(trim(location_));
        if (!dialog_buttons("Open", !input.empty(), open, entered)) return;
        session.defer([&session, input] { session.open(input.starts_with("~/") ? resolve_path(input, {}) : input); });
    });
}

void Dialogs::preset_name(Session& session, bool& open) {
    dialog("Save as a preset", open, scaled(420), [&] {
        if (ImGui::IsWindowAppearing()) {
            preset_name_.clear();
            focus_next_field();
        }
        const bool entered = live_text_field("name", preset_name_, 0, "Name");
        const std::string name(trim(preset_name_));
        const std::string path = user_preset_path(name);
        const bool valid = name.find('/') == std::string::npos;
        const bool taken = valid && file_exists(path);
        wrapped_text(!valid  ? "A name cannot have a slash."
                     : taken ? "You have a preset of this name."
                             : "It joins the Presets menu and its number keys.",
                     !valid || taken ? color::warning : color::muted);
        if (!dialog_buttons(taken ? "Replace" : "Save", valid && !name.empty(), open, entered && !taken)) return;
        session.attempt([&] {
            make_folders_for(path);
            save_preset(path, session.document.chain());
            session.presets = list_presets();
            session.notices.post(Tone::done, "Saved the preset " + name);
        });
    });
}

}  // namespace filterdeck
