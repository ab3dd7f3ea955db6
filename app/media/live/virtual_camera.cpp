#include "app/media/live/virtual_camera.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <cstring>

#include "app/media/camera/video_node.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

// Browsers and FFmpeg read a camera's YUYV this way, whatever its driver says.
constexpr ColorTags webcam_color{YuvMatrix::bt601, false};

bool is_loopback(const VideoNode& node) {
    return text_of(node.abilities().driver) == "v4l2 loopback";
}

bool takes_frames(const VideoNode& node) {
    return is_loopback(node) && (node.abilities().device_caps & V4L2_CAP_VIDEO_OUTPUT) != 0;
}

/// Without exclusive_caps, Chrome and the programs built on it do not list the device.
std::string how_to_load(const std::string& more_options) {
    return fmt::format(
        "install v4l2loopback-dkms and run `sudo modprobe v4l2loopback {}exclusive_caps=1 "
        "card_label=filterdeck`",
        more_options);
}

class VirtualCamera final : public Sink {
public:
    VirtualCamera(const std::string& device, Size size, double frame_rate) : node_(node_of(device)) {
        if (node_.error() == ENOENT) {
            refuse("there is no such device; " +
                   how_to_load(fmt::format("video_nr={} ", node_.path().substr(std::strlen("/dev/video")))));
        }
        if (node_.error() != 0) refuse(node_.explain(node_.error()));
        if (!is_loopback(node_)) refuse("it is not a virtual camera; to make one, " + how_to_load(""));
        if (!takes_frames(node_)) refuse(node_.explain(EBUSY));
        set_format(size);
        set_rate(frame_rate);
        // Up to version 0.12, a device with exclusive_caps is dead after a writer that skips this. Later versions
        // refuse it, and start with the first write.
        int type = V4L2_BUF_TYPE_VIDEO_OUTPUT;
        node_.ask(VIDIOC_STREAMON, &type);
        for (std::size_t index = 0; index < bytes_.size(); ++index) bytes_[index] = index % 2 == 0 ? 16 : 128;
        send();
    }

    Packing packing() const override { return {PixelFormat::yuyv, webcam_color, 2, size_}; }

    void write(const Frame& frame) override {
        const std::size_t row = bytes_.size() / sent_.height;
        for (int y = 0; y < sent_.height; ++y) {
            std::memcpy(&bytes_[y * row], frame.planes[0].data + std::ptrdiff_t{y} * frame.planes[0].pitch, row);
        }
        send();
    }

    void finish(std::optional<Time> /*cut*/) override {}

private:
    [[noreturn]] void refuse(const std::string& cause) const {
        throw Error(fmt::format("cannot send to {}: {}", node_.path(), cause));
    }

    void set_format(Size size) {
        const Size even{round_up(size.width, 2), round_up(size.height, 2)};
        v4l2_format format{};
        format.type = V4L2_BUF_TYPE_VIDEO_OUTPUT;
        v4l2_pix_format& picture = format.fmt.pix;
        picture.width = even.width;
        picture.height = even.height;
        picture.pixelformat = V4L2_PIX_FMT_YUYV;
        picture.field = V4L2_FIELD_NONE;
        picture.bytesperline = 2 * picture.width;
        picture.sizeimage = picture.bytesperline * picture.height;
        picture.colorspace = V4L2_COLORSPACE_SRGB;
        if (!node_.ask(VIDIOC_S_FMT, &format)) refuse(node_.explain(errno));
        // A program that still has the device open keeps it at its last format and size.
        if (picture.pixelformat != V4L2_PIX_FMT_YUYV || picture.width % 2 != 0) refuse(node_.explain(EBUSY));
        sent_ = {static_cast<int>(picture.width), static_cast<int>(picture.height)};
        size_ = sent_ == even ? size : sent_;
        bytes_.resize(std::size_t{2} * sent_.width * sent_.height);
    }

    /// Only a hint for readers, so a refusal does no harm.
    void set_rate(double frame_rate) {
        v4l2_streamparm timing{};
        timing.type = V4L2_BUF_TYPE_VIDEO_OUTPUT;
        timing.parm.output.timeperframe = {1, static_cast<__u32>(std::max(std::lround(frame_rate), 1L))};
        node_.ask(VIDIOC_S_PARM, &timing);
    }

    void send() {
        if (TEMP_FAILURE_RETRY(::write(node_.descriptor(), bytes_.data(), bytes_.size())) < 0) {
            refuse(node_.explain(errno));
        }
    }

    VideoNode node_;
    Size size_;  ///< Of the picture, whose edge repeats if it is odd.
    Size sent_;
    std::vector<std::uint8_t> bytes_;
};

}  // namespace

std::string find_virtual_camera(const std::string& read) {
    std::string cause = "there is no virtual camera: " + how_to_load("");
    for (const std::string& path : video_nodes()) {
        const VideoNode node(path);
        if (path == read) continue;
        if (takes_frames(node)) return path;
        if (is_loopback(node) || node.error() == EACCES) {
            cause = fmt::format("cannot send to {}: {}", path, node.explain(is_loopback(node) ? EBUSY : EACCES));
        }
    }
    throw Error(cause);
}

std::unique_ptr<Sink> open_virtual_camera(const std::string& device, Size size, double frame_rate) {
    return std::make_unique<VirtualCamera>(device, size, frame_rate);
}

}  // namespace filterdeck
