#include "app/media/camera.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <opencv2/videoio.hpp>

#include "app/media/frame_clock.hpp"
#include "app/media/paths.hpp"
#include "core/buffer_pool.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

constexpr std::string_view node_prefix = "/dev/video";
constexpr std::string_view input_prefix = "camera:";
constexpr double assumed_frame_rate = 30;

std::string node_of(const std::string& input) {
    if (!input.starts_with(input_prefix)) return input;
    const std::string number = input.substr(input_prefix.size());
    if (number.empty() || number.find_first_not_of("0123456789") != std::string::npos) {
        throw UsageError(fmt::format("{} is not a camera: write camera:0, or see `filterdeck devices`", input));
    }
    return std::string(node_prefix) + number;
}

class Camera final : public Source {
public:
    Camera(const std::string& input, Backend& backend) : host_(backend, Memory::host) {
        const std::string node = node_of(input);
        if (access(node.c_str(), R_OK | W_OK) != 0) {
            throw Error(fmt::format("cannot open the camera {}: {}", node, std::strerror(errno)));
        }
        if (!capture_.open(node, cv::CAP_V4L2) || !capture_.read(picture_)) {
            throw Error(fmt::format("cannot open the camera {}: it is busy, or it does not capture video", node));
        }
        const double rate = capture_.get(cv::CAP_PROP_FPS);
        info_ = {.name = input,
                 .size = {picture_.cols, picture_.rows},
                 .frame_rate = rate > 0 ? rate : assumed_frame_rate,
                 .live = true,
                 .decoder = "none"};
    }

    SourceInfo info() const override { return info_; }

    std::optional<Frame> read() override {
        if (interrupted_) return std::nullopt;
        if (!capture_.read(picture_)) throw Error(fmt::format("the camera {} stopped sending frames", info_.name));
        const auto now = std::chrono::steady_clock::now();
        if (!start_) start_ = now;
        Frame frame = host_.frame(PixelFormat::bgr, {picture_.cols, picture_.rows});
        picture_.copyTo(cv::Mat(picture_.size(), CV_8UC3, frame.planes[0].data, frame.planes[0].pitch));
        frame.time = now - *start_;
        frame.duration = time_of_frame(1, info_.frame_rate);
        return frame;
    }

    void seek(Time /*time*/) override { throw Error("a camera cannot seek"); }
    void interrupt() override { interrupted_ = true; }

private:
    BufferPool host_;
    cv::VideoCapture capture_;
    cv::Mat picture_;
    SourceInfo info_;
    std::optional<std::chrono::steady_clock::time_point> start_;
    std::atomic<bool> interrupted_ = false;
};

}  // namespace

std::vector<CameraDevice> list_cameras() {
    std::vector<CameraDevice> cameras;
    for (const std::filesystem::path& node : Numbered{"/dev", "video", 0, ""}.existing()) {
        const int device = open(node.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
        if (device < 0) continue;
        v4l2_capability abilities{};
        if (ioctl(device, VIDIOC_QUERYCAP, &abilities) == 0 && (abilities.device_caps & V4L2_CAP_VIDEO_CAPTURE) != 0) {
            cameras.push_back({std::string(input_prefix) + node.string().substr(node_prefix.size()),
                               reinterpret_cast<const char*>(abilities.card)});
        }
        close(device);
    }
    return cameras;
}

std::unique_ptr<Source> open_camera(const std::string& input, Backend& backend) {
    return std::make_unique<Camera>(input, backend);
}

}  // namespace filterdeck
