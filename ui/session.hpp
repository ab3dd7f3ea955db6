#pragma once

#include <deque>
#include <functional>

#include "core/playback/frame_meter.hpp"
#include "core/playback/player.hpp"
#include "core/text/kernel_text.hpp"
#include "ui/gl/display.hpp"
#include "ui/live/live_desk.hpp"
#include "ui/model/document.hpp"
#include "ui/model/export_job.hpp"
#include "ui/model/presets.hpp"
#include "ui/model/settings.hpp"
#include "ui/model/view.hpp"
#include "ui/platform/file_dialog.hpp"
#include "ui/platform/gl_window.hpp"

namespace filterdeck {

class CodeDesk;
class Grid;
class PlateCapture;

/// The dialog that is open, or the list that a shortcut asked for.
enum class Asking : std::uint8_t { nothing, filter, location, preset_name, export_settings, shortcuts, quit };

/// What the panels show and change. It lives on the UI thread.
struct Session {
    Host& host;
    Backend& backend;
    GlWindow& window;
    Display& display;
    Player& player;
    Grid& grid;
    Settings& settings;
    Notices& notices;
    Document document;

    PlayerStatus status{};  ///< Of the selected source, as it was when this frame of the window began.
    Picture picture{};      ///< The last good one.
    PictureTexture filtered{};
    PictureTexture reference{};
    FrameMeter meter{};
    std::deque<float> costs{};  ///< Milliseconds that the latest pictures took.

    View view{};
    Asking asking = Asking::nothing;
    std::vector<PresetEntry> presets{};
    std::unique_ptr<ExportJob> export_job{};
    CameraView cameras{};
    LiveDesk live{};
    std::shared_ptr<PlateCapture> plate_capture{};  ///< Null unless one is under way.
    std::shared_ptr<CodeDesk> code_desk{};
    FileDialog file_dialog{};
    std::vector<std::function<void()>> deferred{};

    /// Runs `action` once the panels are drawn: it may then add or remove cards. What it throws becomes a notice.
    void defer(std::function<void()> action) { deferred.push_back(std::move(action)); }

    /// Runs `action` now. What it throws becomes a notice.
    void attempt(const std::function<void()>& action);

    /// Plays an INPUT, or loads a file that is a preset or a kernel.
    void open(const std::string& input);

    /// The same for files that were dropped together. Several INPUTs take the place of all sources.
    void open_all(const std::vector<std::string>& paths);

    /// The camera that plays is not opened again, since it would be busy.
    void open_camera(const std::string& input, const CameraMode& mode);

    /// Asks for a file, and then changes the filter with card `id`, if it is still there.
    void ask_file_for(int id, const std::string& title, const std::function<void(Filter&, const std::string&)>& change);

    /// Gives a kernel to the selected filter, or to a new one if that takes none.
    void take_kernel(const WrittenKernel& kernel);

    /// Passes changes to `status.transport` on to the player.
    void change_transport(const std::function<void(Transport&)>& change);

    bool can_seek() const { return status.source.seekable && !status.source.still; }

    /// Whether the key for the original is held, and that picture has come.
    bool shows_original() const;

    bool camera_is_silent() const { return cameras.playing && !cameras.playing->trouble.empty(); }

    /// The tools work on the picture as it is, so that their coordinates read as they are given.
    bool shows_mirrored() const { return view.mirror_camera && cameras.playing && view.tool == Tool::none; }

    /// The picture that the viewer is showing.
    const Image& shown_image() const { return shows_original() ? picture.reference : picture.filtered; }
};

}  // namespace filterdeck
