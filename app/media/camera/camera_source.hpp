#pragma once

#include "app/media/camera/camera_feed.hpp"
#include "app/media/camera/shot_decoder.hpp"
#include "app/media/input.hpp"

namespace filterdeck {

/// A camera's newest frames, each at the time that it was taken. Damaged ones are skipped.
class CameraSource final : public Source {
public:
    CameraSource(std::shared_ptr<CameraDriver> driver, const CameraDevice& device, Backend& backend,
                 const SourceOptions& options, FeedTiming timing = {});
    ~CameraSource() override { feed_->close(); }

    SourceInfo info() const override;
    std::optional<Frame> read() override;
    void seek(Time time) override;
    void interrupt() override { interrupted_ = true; }

    /// It may outlive the source, but does not keep the device open.
    std::shared_ptr<Camera> camera() const { return feed_; }

private:
    SourceOptions options_;
    ShotDecoder decoder_;
    std::shared_ptr<CameraFeed> feed_;
    std::optional<std::chrono::steady_clock::time_point> start_;
    Time last_time_{-1};
    std::atomic<bool> interrupted_ = false;
};

}  // namespace filterdeck
