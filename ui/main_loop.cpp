#include "ui/main_loop.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/filters/required.hpp"
#include "core/text/filter_text.hpp"
#include "ui/commands/commands.hpp"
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
            publish_look();
        } else if (only_the_picture_moved(shown)) {
            // The picture need not wait for the panel: it goes under the one laid out for the frame before.
            present();
            lay_out();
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
    if (frame_limit_ && (session_.meter.frames() >= *frame_limit_ || session_.status.finished)) return true;
    if (!session_.window.closing()) return false;
    if (!session_.export_job) return true;
    session_.window.set_closing(false);
    session_.asking = Asking::quit;
    frames_to_settle_ = settling_frames;
    return false;
}

void MainLoop::take_news() {
    const std::string previous_input = session_.status.input;
    session_.status = session_.player.status();
    if (session_.meter.frames() == 0) dropped_at_start_ = session_.status.dropped;
    session_.status.dropped -= dropped_at_start_;
    if (session_.status.input != previous_input) follow_input(previous_input);
    follow_live(session_);

    std::vector<std::string> errors = session_.player.take_errors();
    if (std::optional<Picture> picture = session_.player.take_picture()) {
        try {
            take_picture(std::move(*picture));
        } catch (const Error& error) {
            session_.picture = {};
            errors.emplace_back(error.what());
        }
    }
    if (frame_limit_ && !session_.status.chain_error.empty()) throw UsageError(session_.status.chain_error);
    for (const std::string& error : errors) {
        if (frame_limit_) throw Error(error);
        session_.notices.post(Tone::error, error);
    }
    if (session_.export_job && session_.export_job->report_end(session_.notices)) session_.export_job.reset();
}

void MainLoop::take_picture(Picture picture) {
    session_.filtered.write(session_.display, picture.filtered.view);
    if (picture.reference) session_.reference.write(session_.display, picture.reference.view);
    if (picture.fresh) unshown_arrival_ = picture.arrival;
    session_.costs.push_back(std::chrono::duration<float, std::milli>(picture.cost).count());
    if (session_.costs.size() > plotted_costs) session_.costs.pop_front();
    session_.picture = std::move(picture);
}

void MainLoop::follow_input(const std::string& previous) {
    session_.window.set_title(short_name(session_.status.source.name) + " – filterdeck");
    session_.settings.remember_input(session_.status.input);
    remember_at_ = now() + remember_after;
    if (previous.empty()) return;
    session_.view.zoom.reset();
    session_.change_transport([](Transport& transport) { transport.playing = true; });
}

bool MainLoop::only_the_picture_moved(Size shown) const {
    return unshown_arrival_ && frames_to_settle_ == 0 && session_.status.transport.playing &&
           !session_.status.source.still && !session_.status.finished && session_.filtered.size() == shown &&
           ImGui::GetDrawData() != nullptr;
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
    note_state();
    // Before painting, so that the player filters while the window is drawn.
    act();
    ImGui::Render();
}

void MainLoop::present() {
    painter_.paint(workspace_.layers(), session_.window.framebuffer_size(), gui().pixel_ratio);
    imgui_.paint();
    session_.window.swap(unshown_arrival_ || gui().landmarks.wanted());
    if (const auto arrival = std::exchange(unshown_arrival_, std::nullopt)) session_.meter.note(*arrival, now());
    gui().landmarks.publish();
    ++redraws_;
}

void MainLoop::act() {
    for (const std::string& path : session_.window.take_dropped_files())
        session_.defer([this, path] { session_.open(path); });
    for (const auto& action : std::exchange(session_.deferred, {})) session_.attempt(action);
    session_.attempt([this] { session_.file_dialog.poll(); });
    session_.attempt([this] { follow_plate_capture(session_); });
    const bool gesture_over = !ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown();
    if (gesture_over && session_.document.settle()) remember_at_ = now() + remember_after;
    publish_look();
}

void MainLoop::publish_look() {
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
    landmarks.note("playing", session_.status.transport.playing ? "yes" : "no");
    landmarks.note("time", fmt::format("{:.3f}", std::chrono::duration<double>(session_.picture.time).count()));
    landmarks.note("chain", format_arguments(session_.document.chain()));
}

void MainLoop::remember() {
    remember_at_.reset();
    if (frame_limit_) return;
    session_.settings.window = session_.window.size();
    save_settings(session_.settings, session_.document.chain());
}

}  // namespace filterdeck
