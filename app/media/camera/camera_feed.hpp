#pragma once

#include <condition_variable>
#include <map>
#include <mutex>

#include "app/media/camera/driver.hpp"

namespace filterdeck {

struct FeedTiming {
    Time stall = std::chrono::seconds(2);         ///< Without a picture for this long, the camera has stalled.
    Time retry = std::chrono::milliseconds(500);  ///< Between tries to open a camera that was lost.
};

/// Takes a camera's pictures as they come, on a thread of its own, and keeps the newest. A camera that fails is let
/// go and looked for until it is back.
class CameraFeed final : public Camera {
public:
    /// Throws an Error if the camera cannot be opened now.
    CameraFeed(std::shared_ptr<CameraDriver> driver, const CameraDevice& device, const ModeWish& wish, BufferPool host,
               FeedTiming timing);
    ~CameraFeed() override { close(); }

    CameraStatus status() const override;
    void set_mode(const CameraMode& mode) override;
    void set_control(unsigned id, int value) override;

    /// Nothing if no picture comes within `patience`.
    std::optional<Shot> take(Time patience);
    void count_damaged();

    /// Lets the camera go at once, even if it has stalled.
    void close();

private:
    using Clock = std::chrono::steady_clock;

    void run();
    void obey();
    void deliver(Shot shot);
    void lose(std::string trouble);
    void find_again();
    void open(const CameraDevice& device, const CameraMode& mode);
    bool has_stalled() const;

    const std::shared_ptr<CameraDriver> driver_;
    const FeedTiming timing_;
    BufferPool host_;
    std::vector<CameraDevice> others_;  ///< Those that were there beside it, and so are not it in another socket.
    std::unique_ptr<CameraStream> stream_;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    CameraStatus status_;
    CameraMode wanted_mode_;
    bool mode_changed_ = false;
    std::map<unsigned, int> wanted_values_;
    std::map<unsigned, int> unsent_values_;
    std::optional<Shot> newest_;
    long replaced_ = 0;  ///< Since the last one was taken.
    Clock::time_point heard_at_ = Clock::now();
    Clock::time_point taken_at_;
    bool closing_ = false;
    bool closed_ = false;
    std::jthread thread_;
};

}  // namespace filterdeck
