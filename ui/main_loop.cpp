#include "ui/main_loop.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/filters/required.hpp"
#include "core/text/filter_text.hpp"
#include "ui/code/code_desk.hpp"
#include "ui/commands/commands.hpp"
#include "ui/grid/grid.hpp"
#include "ui/live/live_panels.hpp"
#include "ui/live/plate_capture.hpp"
#include "ui/model/files.hpp"
#include "ui/model/preview.hpp"
#include "ui/panels/panels.hpp"
#include "ui/platform/interruption.hpp"

namespace filterdeck {
namespace {

// ImGui shows the whole effect of an event only after this many frames: a new list is measured before it is drawn.
constexpr int settling_frames = 3;
constexpr std::size_t plotted_costs = 400;
constexpr std::chrono::seconds remember_after{2};

WallTime now() {
    return std::chrono::steady_clock::now();
}

bool keys_are_free() {
    return !ImGui::IsAnyItemActive() && !ImGui::GetIO().WantTextInput &&
           !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

}  // namespace

MainLoop::MainLoop(Session& session, const WindowStart& start)
    : session_(session),
      frame_limit_(start.frames),
      imgui_(session.window),
      keyboard_(session.window),
      published_{session.document.chain()} {
    gui().landmarks.write_to(start.landmarks);
}

void MainLoop::run() {
    const Interruption interruption;
    while (!done()) {
        if (session_.window.wait(seconds_to_wait())) frames_to_settle_ = settling_frames;
        const Size shown = session_.filtered.size();
        take_news();
        if (session_.window.minimized()) {
            frames_to_settle_ = 0;
            gui().redraw_in.reset();
            unshown_arrivals_.clear();
            publish_look();
        } else if (only_the_picture_moved(shown)) {
            // The picture need not wait for the panel: it goes under the one laid out for the frame before.
            present();
            lay_out();
            session_.attempt([this] { session_.filtered.expect_write(); });
        } else {
            draw();
        }
        if (remember_at_ && now() >= *remember_at_) {
            session_.attempt([this] { remember(); });
            frames_to_settle_ = 1;
        }
    }
    try {
        remember();
    } catch (const Error& error) {
        fmt::print(stderr, "filterdeck: settings were not saved: {}\n", error.what());
    }
}

std::optional<double> MainLoop::seconds_to_wait() const {
    if (frames_to_settle_ > 0) return 0;
    if (!remember_at_) return gui().redraw_in;
    const double seconds = std::chrono::duration<double>(*remember_at_ - now()).count();
    return std::min(seconds, gui().redraw_in.value_or(seconds));
}

bool MainLoop::done() {
    if (Interruption::happened()) return true;
    if (session_.code_desk->look_for_crash()) return true;
    if (frame_limit_ && session_.grid.all_reached(*frame_limit_)) return true;
    if (!session_.window.closing()) return false;
    if (!session_.export_job) return true;
    session_.window.set_closing(false);
    session_.asking = Asking::quit;
    frames_to_settle_ = settling_frames;
    return false;
}

void MainLoop::take_news() {
    Grid::News news = session_.grid.follow(session_.view);
    const Tile& tile = session_.grid.selected_tile();
    const bool other_input = session_.status.input != tile.status.input;
    session_.status = tile.status;
    session_.status.dropped = session_.grid.dropped();
    if (other_input) follow_input(news.replaced);
    follow_live(session_);

    unshown_arrivals_.insert(unshown_arrivals_.end(), news.arrivals.begin(), news.arrivals.end());
    if (news.other_picture) {
        try {
            take_picture(tile.picture);
        } catch (const Error& error) {
            session_.picture = {};
            news.errors.emplace_back(error.what());
        }
    }
    if (frame_limit_ && !session_.grid.several() && !session_.status.chain_error.empty())
        throw UsageError(session_.status.chain_error);
    for (const std::string& error : news.errors) {
        if (frame_limit_) throw Error(error);
        session_.notices.post(Tone::error, error);
    }
    if (session_.export_job && session_.export_job->report_end(session_.notices)) session_.export_job.reset();
}

void MainLoop::take_picture(const Picture& picture) {
    session_.picture = picture;
    if (!picture.filtered) return;
    if (!session_.grid.shown()) {
        session_.filtered.write(session_.display, picture.filtered);
        if (picture.reference) session_.reference.write(session_.display, picture.reference);
    }
    session_.costs.push_back(std::chrono::duration<float, std::milli>(picture.cost).count());
    if (session_.costs.size() > plotted_costs) session_.costs.pop_front();
}

void MainLoop::follow_input(bool replaced) {
    session_.window.set_title(short_name(session_.grid.selected_tile().name) + " – filterdeck");
    if (!session_.status.input.empty()) session_.settings.remember_input(session_.status.input);
    remember_at_ = now() + remember_after;
    if (!replaced) return;
    session_.view.zoom.reset();
    session_.change_transport([](Transport& transport) { transport.playing = true; });
}

bool MainLoop::only_the_picture_moved(Size shown) const {
    // A grid is painted as it is laid out.
    return !unshown_arrivals_.empty() && frames_to_settle_ == 0 && session_.status.transport.playing &&
           !session_.status.source.still && !session_.status.finished && session_.filtered.size() == shown &&
           !session_.grid.shown() && ImGui::GetDrawData() != nullptr;
}

void MainLoop::draw() {
    lay_out();
    present();
}

void MainLoop::lay_out() {
    frames_to_settle_ = std::max(frames_to_settle_ - 1, 0);
    const bool keys_wait = gui().keys_wait_frames > 0 && gui().keys_wait_frames-- > 0;
    gui().key = keys_wait ? std::nullopt : keyboard_.feed();
    imgui_.begin_frame();
    const bool obeying = keys_are_free() && session_.asking == Asking::nothing;
    if (obeying) obey_keys(session_);
    session_.view.original_held =
        keyboard_.holds(command::hold_for_original.key) && (obeying || session_.view.original_held);

    workspace_.draw(session_);
    session_.attempt([this] { session_.grid.paint(session_.display); });
    note_state();
    // Before painting, so that the player filters while the window is drawn.
    act();
    ImGui::Render();
    const Rect picture = span_of(workspace_.layers(), gui().pixel_ratio);
    bare_picture_ = imgui_.draws_on(picture) ? Rect{} : picture;
}

void MainLoop::present() {
    painter_.paint(workspace_.layers(), session_.window.framebuffer_size(), gui().pixel_ratio);
    const auto shown_early = session_.window.show_early(bare_picture_) ? std::optional(now()) : std::nullopt;
    imgui_.paint();
    session_.window.swap_buffers(!unshown_arrivals_.empty() || gui().landmarks.wanted());
    const WallTime shown = shown_early.value_or(now());
    for (const WallTime arrival : std::exchange(unshown_arrivals_, {})) session_.meter.note(arrival, shown);
    session_.grid.note_shown();
    gui().landmarks.publish();
    ++redraws_;
}

void MainLoop::act() {
    if (std::vector<std::string> paths = session_.window.take_dropped_files(); !paths.empty())
        session_.defer([this, dropped = std::move(paths)] { session_.open_all(dropped); });
    for (const auto& action : std::exchange(session_.deferred, {})) session_.attempt(action);
    session_.attempt([this] { session_.file_dialog.poll(); });
    session_.attempt([this] { follow_plate_capture(session_); });
    const bool gesture_over = !ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown();
    if (gesture_over && session_.document.settle()) remember_at_ = now() + remember_after;
    publish_look();
}

void MainLoop::publish_look() {
    session_.code_desk->follow(session_);
    Look look = preview_look(session_.document, session_.view);
    Chain whole = session_.document.chain();
    bypass_unfinished(whole);
    look.taps = session_.live.taps(whole);
    if (auto tap = session_.plate_capture ? session_.plate_capture->tap() : std::nullopt)
        look.taps.push_back(std::move(*tap));
    const bool same_taps =
        !session_.live.take_change() && std::ranges::equal(look.taps, published_.taps, {}, &Tap::chain, &Tap::chain);
    const bool same_asides = look.reference == published_.reference && look.probed == published_.probed;
    if (same_taps && same_asides && look.chain == published_.chain) return;
    session_.player.set_look(published_ = std::move(look));
}

void MainLoop::note_state() {
    Landmarks& landmarks = gui().landmarks;
    if (!landmarks.wanted()) return;
    const ImGuiIO& io = ImGui::GetIO();
    landmarks.note("window", Box{{}, io.DisplaySize});
    landmarks.note("mouse", fmt::format("{:.0f} {:.0f} {}", io.MousePos.x, io.MousePos.y,
                                        ImGui::IsAnyMouseDown() ? "down" : "up"));
    landmarks.note("keys", std::to_string(keyboard_.presses()));
    landmarks.note("settled", frames_to_settle_ == 0 ? "yes" : "no");
    landmarks.note("input", session_.status.input);
    landmarks.note("grid", session_.grid.shown() ? "yes" : "no");
    landmarks.note("playing", session_.status.transport.playing ? "yes" : "no");
    landmarks.note("time", fmt::format("{:.3f}", std::chrono::duration<double>(session_.picture.time).count()));
    landmarks.note("chain", format_arguments(session_.document.chain()));
}

void MainLoop::remember() {
    remember_at_.reset();
    if (frame_limit_) return;
    session_.settings.window = session_.window.size();
    save_settings(session_.settings, session_.code_desk->as_saved(session_.document.chain()));
}

}  // namespace filterdeck
