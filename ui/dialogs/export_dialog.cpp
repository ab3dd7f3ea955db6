#include "ui/dialogs/export_dialog.hpp"

#include <algorithm>

#include "core/text/scan.hpp"
#include "core/text/text_file.hpp"
#include "ui/chain/parameter_editor.hpp"
#include "ui/model/files.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

constexpr std::string_view format_names[] = {"MP4", "MOV", "MKV", "WebM", "GIF", "PNG", "JPEG"};
constexpr std::string_view extensions[] = {".mp4", ".mov", ".mkv", ".webm", ".gif", ".png", ".jpg"};
constexpr int first_still_format = 5;
constexpr std::string_view part_names[] = {"Everything", "This frame", "Between the marks"};

int format_of(const std::string& path) {
    return static_cast<int>(std::ranges::find(extensions, extension_of(path)) - extensions);
}

bool names_one_still(const std::string& path) {
    const int format = format_of(path);
    return format >= first_still_format && format < std::ssize(extensions) &&
           short_name(path).find('%') == std::string::npos;
}

bool has_marks(const Session& session) {
    return session.status.transport.in > Time{} || session.status.transport.out;
}

}  // namespace

void ExportDialog::draw(Session& session, bool& open) {
    dialog("Export", open, scaled(560), [&] {
        if (ImGui::IsWindowAppearing()) {
            begin(session);
            focus_next_field();
        }
        const bool entered = file_row(session);
        format_row();
        if (!session.status.source.still) part_row(session);
        static const Parameter quality = unset_by_default(integer_parameter(
            "quality", 75, {0, 100}, "Higher is closer to the picture, in a larger file. Unset suits the format."));
        edit_parameter(session, quality, quality_, 0);

        ExportRequest wanted = request(session);
        wanted.overwrite = file_exists(wanted.output);
        wrapped_text(wanted.overwrite ? "A file of this name exists."
                                      : "The export runs in the background, so you can go on working.",
                     wanted.overwrite ? color::warning : color::muted);
        if (!dialog_buttons(wanted.overwrite ? "Replace" : "Export", !trim(path_).empty(), open,
                            entered && !wanted.overwrite))
            return;
        session.attempt(
            [&] { session.export_job = std::make_unique<ExportJob>(session.host, wanted, GlWindow::wake); });
    });
}

void ExportDialog::begin(const Session& session) {
    path_ = suggest_output(session.status.input, session.status.source.still ? ".png" : ".mp4");
    part_ = has_marks(session) ? marked : whole;
}

/// True when Enter is pressed in it.
bool ExportDialog::file_row(Session& session) {
    form_label("File",
               "Its extension gives the format. A name such as frames/%04d.png gives a picture for each frame.");
    const bool entered = live_text_field("file", path_, -(ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x));
    ImGui::SameLine();
    if (icon_button("browse", Icon::folder)) {
        session.attempt([&] {
            session.file_dialog.ask({"Export to", true, path_, [this](const std::string& path) { path_ = path; }});
        });
    }
    tooltip("Choose a file");
    return entered;
}

void ExportDialog::format_row() {
    form_label("Format");
    if (int format = format_of(path_); segments(format_names, format)) set_extension(extensions[format]);
}

/// One still holds one frame, so the format and the part follow each other.
void ExportDialog::part_row(const Session& session) {
    form_label("Part");
    int part = names_one_still(path_) ? one_frame : part_;
    if (!segments(std::span(part_names).first(has_marks(session) ? 3 : 2), part)) return;
    if (part != one_frame) part_ = part;
    if ((part == one_frame) != names_one_still(path_))
        set_extension(extensions[part == one_frame ? first_still_format : 0]);
}

void ExportDialog::set_extension(std::string_view extension) {
    path_.resize(path_.size() - extension_of(path_).size());
    path_ += extension;
}

ExportRequest ExportDialog::request(const Session& session) const {
    const PlayerStatus& status = session.status;
    const std::string_view typed = trim(path_);
    ExportRequest request{status.input, resolve_path(typed, folder_of(status.input)), session.document.chain()};
    if (const int* quality = std::get_if<int>(&quality_)) request.quality = *quality;
    if (names_one_still(path_)) {
        request.from = status.position;
        request.frames = 1;
    } else if (part_ == marked) {
        request.from = status.transport.in;
        request.to = status.transport.out;
    }
    return request;
}

}  // namespace filterdeck
