#include "app/media/camera/camera_source.hpp"

#include "app/media/frame_clock.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

constexpr std::chrono::milliseconds interruption_interval{20};
constexpr int most_damaged_in_a_row = 100;

}  // namespace

CameraSource::CameraSource(std::shared_ptr<CameraDriver> driver, const CameraDevice& device, Backend& backend,
                           const SourceOptions& options, FeedTiming timing)
    : options_(options),
      decoder_(BufferPool(backend, Memory::host)),
      feed_(std::make_shared<CameraFeed>(std::move(driver), device, options.camera_mode,
                                         BufferPool(backend, Memory::host), timing)) {}

SourceInfo CameraSource::info() const {
    const CameraStatus status = feed_->status();
    return {.name = status.device.name,
            .size = status.mode.size,
            .frame_rate = status.mode.frame_rate,
            .live = true,
            .decoder = status.mode.format == CameraFormat::mjpeg ? "software" : "none"};
}

std::optional<Frame> CameraSource::read() {
    for (int damaged = 0; !interrupted_;) {
        if (options_.stop && *options_.stop) throw Error("interrupted");
        const std::optional<Shot> shot = feed_->take(interruption_interval);
        if (!shot) {
            if (!options_.waits_for_camera && feed_->status().lost) throw Error(feed_->status().trouble);
            continue;
        }
        std::optional<Frame> frame = decoder_.decode(*shot);
        if (frame) {
            if (!start_) start_ = shot->taken;
            frame->time = last_time_ = std::max(shot->taken - *start_, last_time_ + Time{1});
            frame->duration = time_of_frame(1, shot->format.mode.frame_rate);
            return frame;
        }
        feed_->count_damaged();
        if (++damaged == most_damaged_in_a_row && !start_) {
            throw Error(info().name + " sends only damaged pictures: try another --format or --size");
        }
    }
    return std::nullopt;
}

void CameraSource::seek(Time /*time*/) {
    throw Error("a camera cannot seek");
}

}  // namespace filterdeck
