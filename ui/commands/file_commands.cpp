#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include "core/text/filter_text.hpp"
#include "core/text/preset.hpp"
#include "core/text/text_file.hpp"
#include "ui/commands/commands.hpp"
#include "ui/model/files.hpp"
#include "ui/session.hpp"

namespace filterdeck::command {
namespace {

constexpr int live_frames_to_render = 300;

template <Asking What>
void ask(Session& session) {
    session.asking = What;
}

void choose_input(Session& session) {
    session.file_dialog.ask({"Open a video or a picture", false, folder_of(session.status.input),
                             [&session](const std::string& path) { session.open(path); }});
}

void choose_preset(Session& session) {
    session.file_dialog.ask({"Load a preset", false, folder_of(session.status.input),
                             [&session](const std::string& path) { session.document.replace(load_preset(path)); }});
}

void choose_preset_to_save(Session& session) {
    const auto save = [&session](const std::string& path) {
        // The dialog has asked about replacing this name, but not the one with the extension.
        const std::string extended = path + std::string(preset_extension);
        const std::string& name =
            extension_of(path).empty() && !file_exists(path) && !file_exists(extended) ? extended : path;
        save_preset(name, session.document.chain());
        session.notices.post(Tone::done, "Saved " + short_name(name));
    };
    session.file_dialog.ask({"Save the chain as a preset", true,
                             suggest_output(session.status.input, std::string(preset_extension)), save});
}

void copy_render_command(Session& session) {
    const PlayerStatus& status = session.status;
    const auto seconds = [](Time time) { return std::chrono::duration<double>(time).count(); };
    std::string line = "filterdeck render " + shell_quote(absolute_input(status.input));
    if (const std::string filters = format_arguments(session.document.chain()); !filters.empty()) line += " " + filters;
    // Just inside the marked frame, so that no rounding lands on the one before.
    if (status.transport.in > Time{}) line += fmt::format(" --from {:.6f}", seconds(status.transport.in) + 1e-6);
    if (status.transport.out) line += fmt::format(" --to {:.6f}", seconds(*status.transport.out));
    if (status.source.live) line += fmt::format(" --frames {}", live_frames_to_render);
    line += " -o " + shell_quote(suggest_output(status.input, status.source.still ? ".png" : ".mp4"));
    ImGui::SetClipboardText(line.c_str());
    session.notices.post(Tone::done, "Copied the command line");
}

const Command open_location{"Open a camera or stream…", {'L', true}, ask<Asking::location>};
const Command open_test_card{"Open the test card", {}, [](Session& session) { session.open("pattern"); }};
const Command copy_command_line{
    "Copy as command line", {'C', true, true}, copy_render_command, [](const Session& session) {
        return !session.status.input.empty();
    }};
const Command quit{"Quit", {'Q', true}, [](Session& session) { session.window.set_closing(true); }};

const Command save_to_list{"Save as a preset…", {'S', true}, ask<Asking::preset_name>};
const Command save_to_file{"Save to a file…", {'S', true, true}, choose_preset_to_save};
const Command load_from_file{"Load from a file…", {'O', true, true}, choose_preset};

constexpr const Command* opening_rows[] = {&open_file, &open_location, &open_test_card};
constexpr const Command* leaving_rows[] = {nullptr, &export_file, &copy_command_line, nullptr, &quit};
constexpr const Command* preset_rows[] = {&save_to_list, &save_to_file, &load_from_file};

}  // namespace

const Commands opening = opening_rows;
const Commands leaving = leaving_rows;
const Commands preset_files = preset_rows;

const Command open_file{"Open…", {'O', true}, choose_input};
const Command export_file{"Export…", {'E', true}, ask<Asking::export_settings>, [](const Session& session) {
                              return !session.export_job && (session.can_seek() || session.status.source.still);
                          }};
const Command list_shortcuts{"Keys and mouse", {GLFW_KEY_F1}, ask<Asking::shortcuts>};

}  // namespace filterdeck::command
