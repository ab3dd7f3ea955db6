#pragma once

#include <atomic>
#include <cstring>

#include "app/media/camera/driver.hpp"
#include "core/error.hpp"
#include "core/pipeline/channel.hpp"

namespace filterdeck::test {

/// Cameras that send what the test gives them, and else keep their reader waiting until it is woken.
class FakeDriver final : public CameraDriver {
public:
    static constexpr CameraMode gray_mode{CameraFormat::gray, {4, 2}, 1000};

    struct Picture {
        std::string bytes{};  ///< None makes the grab fail.
        std::chrono::steady_clock::time_point taken{};
    };

    void plug(std::vector<CameraDevice> devices) {
        const std::lock_guard lock(mutex_);
        devices_ = std::move(devices);
    }
    void send(Picture picture) { pictures_.push(std::move(picture)); }
    void send_gray(char level) { send({std::string(8, level)}); }
    void fail() { send({}); }

    std::vector<CameraDevice> list() const override {
        const std::lock_guard lock(mutex_);
        ++listings;
        return devices_;
    }

    std::unique_ptr<CameraStream> open(const CameraDevice& /*device*/, const CameraMode& mode) override {
        if (busy || streams > 0) throw Error("it is busy");
        return std::make_unique<Stream>(*this, CameraMode{mode.format, mode.size, std::min(mode.frame_rate, top_rate)});
    }

    void wake(std::jthread& /*thread*/) override { woken_ = true; }

    mutable std::atomic<int> listings = 0;
    std::atomic<int> streams = 0;
    std::atomic<int> grabs = 0;     ///< That have begun.
    std::atomic<int> exposure = 0;  ///< Forgotten when the camera is opened.
    std::atomic<bool> busy = false;
    double top_rate = 1000;

private:
    class Stream final : public CameraStream {
    public:
        Stream(FakeDriver& driver, CameraMode mode) : driver_(driver), mode_(mode) {
            driver_.exposure = 0;
            driver_.woken_ = false;
            ++driver_.streams;
        }
        ~Stream() override { --driver_.streams; }

        CameraMode mode() const override { return mode_; }
        std::vector<CameraControl> controls() const override { return {{.id = 1, .value = driver_.exposure}}; }
        void set_control(unsigned /*id*/, int value) override { driver_.exposure = value; }

        std::optional<Shot> grab(BufferPool& pool) override {
            ++driver_.grabs;
            std::optional<Picture> picture;
            while (!picture && !driver_.woken_) {
                picture = driver_.pictures_.pop_until(std::chrono::steady_clock::now() + std::chrono::milliseconds(1));
            }
            if (!picture || picture->bytes.empty()) return std::nullopt;
            Shot shot{{mode_}, pool.acquire(picture->bytes.size()), picture->bytes.size(), picture->taken};
            std::memcpy(shot.bytes.get(), picture->bytes.data(), shot.length);
            return shot;
        }

    private:
        FakeDriver& driver_;
        CameraMode mode_;
    };

    mutable std::mutex mutex_;
    std::vector<CameraDevice> devices_;
    Channel<Picture> pictures_{256};
    std::atomic<bool> woken_ = false;
};

}  // namespace filterdeck::test
