#include "ui/live/plate_capture.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "core/filters/required.hpp"
#include "ui/model/files.hpp"
#include "ui/widgets/text.hpp"

namespace filterdeck {
namespace {

// Time to leave, and for a camera's exposure to settle afterwards.
constexpr std::chrono::seconds countdown{5};

}  // namespace

PlateCapture::PlateCapture(const Session& session, int card_id, std::string_view parameter)
    : card_id_(card_id), parameter_(parameter), due_(std::chrono::steady_clock::now()) {
    if (session.status.source.live && session.status.transport.playing) due_ += countdown;
}

PlateCapture::~PlateCapture() {
    if (file_) file_.output->finish();
}

bool PlateCapture::follow(Session& session) {
    const std::optional<int> index = session.document.index_of(card_id_);
    if (!index) return false;
    if (std::chrono::steady_clock::now() < due_) return true;
    if (!file_) start_saving(session, *index);
    file_.status = file_.output->status();
    if (!file_.status.ended) return true;
    if (file_.status.failure) std::rethrow_exception(file_.status.failure);
    session.document.cards()[*index].filter[parameter_] = path_;
    session.notices.post(Tone::done, "Saved the plate as " + path_);
    redraw_in(0);
    return false;
}

void PlateCapture::start_saving(Session& session, int index) {
    before_ = session.document.chain();
    before_.erase(before_.begin() + index, before_.end());
    bypass_unfinished(before_);
    // Always a new name, since presets and the history may hold the earlier ones.
    path_ = dated_name(config_path("plates/plate"), ".png");
    make_folders_for(path_);
    const LiveRequest request{path_, filtered_shape(session.status.source.size, before_)};
    file_ = {session.host.start_live(request, session.status.input, before_, GlWindow::wake)};
}

void PlateCapture::draw_countdown(Box box) const {
    const double left = std::chrono::duration<double>(due_ - std::chrono::steady_clock::now()).count();
    if (file_) return;
    redraw_in(std::max(std::fmod(left, 1), 0.0));
    const std::string seconds = fmt::format("{:.0f}", std::max(std::ceil(left), 1.0));
    gui().landmarks.note("countdown", seconds);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float radius = scaled(44);
    list.AddCircleFilled(box.center(), radius, color::overlay, 64);
    const auto turn = static_cast<float>(2 * std::numbers::pi);
    list.PathArcTo(box.center(), radius - scaled(6), -turn / 4,
                   turn * (static_cast<float>(std::ceil(left) / countdown.count()) - 0.25F), 64);
    list.PathStroke(color::accent, 0, scaled(5));
    const UseFont font(gui().strong_font);
    draw_text(box, {0.5F, 0.5F}, seconds + " s");
    draw_badge(Box::around(box.center(), {box.width(), 2 * radius + scaled(72)}), {0.5F, 1}, "Step out of the picture");
}

std::optional<Tap> PlateCapture::tap() const {
    if (!file_.status.packing) return std::nullopt;
    return Tap{.chain = before_,
               .packing = *file_.status.packing,
               .take = [output = file_.output](Frame frame) { output->take(std::move(frame)); },
               .takes_edits = true};
}

void follow_plate_capture(Session& session) {
    // Taken out first, so that one that throws is over.
    const std::shared_ptr<PlateCapture> capture = std::exchange(session.plate_capture, nullptr);
    if (capture && capture->follow(session)) session.plate_capture = capture;
}

}  // namespace filterdeck
