#include "app/media/camera/cameras.hpp"

#include <fmt/core.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <opencv2/videoio.hpp>

#include "app/media/camera/camera_source.hpp"
#include "app/media/camera/v4l2_queries.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

// videoio waits up to 10 s for a picture, and only a signal ends that sooner. This one does nothing else.
constexpr int wake_signal = SIGURG;

std::string number_of(const VideoNode& node) {
    return node.path().substr(std::strlen("/dev/video"));
}

/// What can be known of a node without the right to open it.
std::string kernel_fact(const VideoNode& node, const char* name) {
    std::string line;
    std::getline(std::ifstream(fmt::format("/sys/class/video4linux/video{}/{}", number_of(node), name)), line);
    return line;
}

CameraDevice describe_camera(const VideoNode& node) {
    const v4l2_capability& abilities = node.abilities();
    CameraDevice device{"camera:" + number_of(node), text_of(abilities.card), text_of(abilities.bus_info)};
    if (node.error() != 0) {
        device.name = kernel_fact(node, "name");
        device.problem = node.explain(node.error());
        return device;
    }
    if (captures_video(abilities)) device.modes = query_modes(node);
    if (!device.modes.empty()) return device;
    if ((abilities.device_caps & V4L2_CAP_VIDEO_OUTPUT) != 0) {
        device.problem = "no program is sending to it";
    } else {
        device.problem = captures_video(abilities)
                             ? "it has no format that filterdeck reads"
                             : "it does not capture video; `filterdeck devices` lists the cameras";
    }
    return device;
}

Error refusal_to_open(const std::string& input, const std::string& cause) {
    return Error{fmt::format("cannot open {}: {}", input, cause)};
}

class V4l2Stream final : public CameraStream {
public:
    V4l2Stream(const std::string& input, const CameraMode& mode) : node_(node_of(input)) {
        if (node_.error() != 0) throw refusal_to_open(input, node_.explain(node_.error()));
        const bool ready = capture_.open(node_.path(), cv::CAP_V4L2) &&
                           capture_.set(cv::CAP_PROP_FOURCC, query_fourcc(node_, mode.format)) &&
                           capture_.set(cv::CAP_PROP_FRAME_WIDTH, mode.size.width) &&
                           capture_.set(cv::CAP_PROP_FRAME_HEIGHT, mode.size.height) &&
                           capture_.set(cv::CAP_PROP_CONVERT_RGB, 0);
        // Some drivers have no rate to set.
        if (ready) capture_.set(cv::CAP_PROP_FPS, mode.frame_rate);
        const std::optional<ShotFormat> format = ready ? query_format(node_) : std::nullopt;
        if (!format) throw refusal_to_open(input, why_not(mode));
        format_ = *format;
    }

    CameraMode mode() const override { return format_.mode; }

    std::optional<Shot> grab(BufferPool& pool) override {
        if (!capture_.grab()) return std::nullopt;
        const std::chrono::duration<double, std::milli> stamp(capture_.get(cv::CAP_PROP_POS_MSEC));
        Shot shot{.format = format_, .taken = decltype(Shot::taken)(std::chrono::duration_cast<Time>(stamp))};
        if (!capture_.retrieve(picture_)) return shot;
        // Its shape differs between versions of OpenCV, but its bytes are the driver's.
        shot.length = picture_.total() * picture_.elemSize();
        // JPEGs differ in length, and buffers of one size all serve again.
        most_bytes_ = std::max({most_bytes_, shot.length, std::size_t{1} * mode().size.width * mode().size.height});
        shot.bytes = pool.acquire(most_bytes_);
        std::memcpy(shot.bytes.get(), picture_.data, shot.length);
        return shot;
    }

    std::vector<CameraControl> controls() const override { return query_controls(node_); }

    /// A value that the camera refuses shows as the old one when the controls are read again.
    void set_control(unsigned id, int value) override {
        v4l2_control control{id, value};
        node_.ask(VIDIOC_S_CTRL, &control);
    }

private:
    /// videoio gives no cause. Asking for no buffers is refused only while another user has some.
    std::string why_not(const CameraMode& mode) {
        capture_.release();
        v4l2_requestbuffers none{};
        none.type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
        none.memory = V4L2_MEMORY_MMAP;
        return node_.ask(VIDIOC_REQBUFS, &none) ? "its driver refuses " + mode_text(mode) : node_.explain(errno);
    }

    VideoNode node_;
    cv::VideoCapture capture_;
    cv::Mat picture_;
    ShotFormat format_;
    std::size_t most_bytes_ = 0;
};

class V4l2Driver final : public CameraDriver {
public:
    V4l2Driver() {
        std::signal(wake_signal, [](int) {});
    }

    std::vector<CameraDevice> list() const override { return list_cameras(); }
    void wake(std::jthread& thread) override { pthread_kill(thread.native_handle(), wake_signal); }

    std::unique_ptr<CameraStream> open(const CameraDevice& device, const CameraMode& mode) override {
        return std::make_unique<V4l2Stream>(device.input, mode);
    }
};

}  // namespace

std::vector<CameraDevice> list_cameras() {
    std::vector<CameraDevice> cameras;
    for (const std::string& path : video_nodes()) {
        const VideoNode node(path);
        // A camera's own node is the first of its device.
        const bool barred = node.error() == EACCES && kernel_fact(node, "index") == "0";
        if (barred || captures_video(node.abilities())) cameras.push_back(describe_camera(node));
    }
    return cameras;
}

std::unique_ptr<Source> open_camera(const std::string& input, Backend& backend, const SourceOptions& options) {
    const CameraDevice device = describe_camera(VideoNode(node_of(input)));
    if (device.modes.empty()) throw refusal_to_open(input, device.problem);
    return std::make_unique<CameraSource>(std::make_shared<V4l2Driver>(), device, backend, options);
}

std::shared_ptr<Camera> camera_of(const Source& source) {
    const auto* camera = dynamic_cast<const CameraSource*>(&source);
    return camera ? camera->camera() : nullptr;
}

}  // namespace filterdeck
