#include "app/media/camera/v4l2_queries.hpp"

#include <algorithm>

#include "core/limits.hpp"

namespace filterdeck {
namespace {

constexpr double assumed_rate = 30;

constexpr std::pair<__u32, CameraFormat> fourccs[] = {
    {V4L2_PIX_FMT_YUYV, CameraFormat::yuyv},   {V4L2_PIX_FMT_NV12, CameraFormat::nv12},
    {V4L2_PIX_FMT_UYVY, CameraFormat::uyvy},   {V4L2_PIX_FMT_YUV420, CameraFormat::yuv420},
    {V4L2_PIX_FMT_RGB24, CameraFormat::rgb},   {V4L2_PIX_FMT_BGR24, CameraFormat::bgr},
    {V4L2_PIX_FMT_MJPEG, CameraFormat::mjpeg}, {V4L2_PIX_FMT_JPEG, CameraFormat::mjpeg},
    {V4L2_PIX_FMT_GREY, CameraFormat::gray},
};

// Offered where a driver gives a range.
constexpr Size usual_sizes[] = {{3840, 2160}, {1920, 1080}, {1280, 720}, {640, 480}, {640, 360}, {320, 240}};
constexpr double usual_rates[] = {60, 30, 25, 15};

constexpr std::pair<__u32, const char*> shown_controls[] = {
    {V4L2_CID_EXPOSURE_AUTO, "Exposure"},
    {V4L2_CID_EXPOSURE_ABSOLUTE, "Shutter"},
    {V4L2_CID_EXPOSURE, "Shutter"},
    {V4L2_CID_EXPOSURE_AUTO_PRIORITY, "Low light"},
    {V4L2_CID_AUTOGAIN, "Auto gain"},
    {V4L2_CID_GAIN, "Gain"},
    {V4L2_CID_FOCUS_AUTO, "Autofocus"},
    {V4L2_CID_FOCUS_ABSOLUTE, "Focus"},
    {V4L2_CID_AUTO_WHITE_BALANCE, "Auto white"},
    {V4L2_CID_WHITE_BALANCE_TEMPERATURE, "White point"},
    {V4L2_CID_BRIGHTNESS, "Brightness"},
    {V4L2_CID_CONTRAST, "Contrast"},
    {V4L2_CID_SATURATION, "Saturation"},
    {V4L2_CID_SHARPNESS, "Sharpness"},
    {V4L2_CID_ZOOM_ABSOLUTE, "Zoom"},
    {V4L2_CID_POWER_LINE_FREQUENCY, "Anti-flicker"},
};

constexpr const char* exposure_modes[] = {"Automatic", "Manual", "Automatic iris", "Automatic shutter"};

/// One of V4L2's structures, which must start as all zeros.
template <class Query>
Query blank() {
    Query query;
    std::fill_n(reinterpret_cast<char*>(&query), sizeof query, 0);
    return query;
}

std::optional<CameraFormat> format_of(__u32 fourcc) {
    for (const auto& [theirs, ours] : fourccs) {
        if (theirs == fourcc) return ours;
    }
    return std::nullopt;
}

double rate_of(v4l2_fract interval) {
    return interval.numerator > 0 && interval.denominator > 0 ? 1.0 * interval.denominator / interval.numerator
                                                              : assumed_rate;
}

Size size_of(__u32 width, __u32 height) {
    return {static_cast<int>(width), static_cast<int>(height)};
}

std::vector<__u32> query_fourccs(const VideoNode& node) {
    std::vector<__u32> codes;
    auto format = blank<v4l2_fmtdesc>();
    format.type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
    for (; node.ask(VIDIOC_ENUM_FMT, &format); ++format.index) {
        if (format_of(format.pixelformat)) codes.push_back(format.pixelformat);
    }
    return codes;
}

std::vector<Size> query_sizes(const VideoNode& node, __u32 fourcc) {
    std::vector<Size> sizes;
    auto size = blank<v4l2_frmsizeenum>();
    size.pixel_format = fourcc;
    for (; node.ask(VIDIOC_ENUM_FRAMESIZES, &size); ++size.index) {
        if (size.type == V4L2_FRMSIZE_TYPE_DISCRETE) {
            sizes.push_back(size_of(size.discrete.width, size.discrete.height));
            continue;
        }
        const Size least = size_of(size.stepwise.min_width, size.stepwise.min_height);
        const Size most = size_of(size.stepwise.max_width, size.stepwise.max_height);
        sizes.push_back(most);
        std::copy_if(std::begin(usual_sizes), std::end(usual_sizes), std::back_inserter(sizes), [&](Size usual) {
            return usual != most && usual.width >= least.width && usual.width <= most.width &&
                   usual.height >= least.height && usual.height <= most.height;
        });
        break;
    }
    return sizes;
}

std::vector<double> query_rates(const VideoNode& node, __u32 fourcc, Size size) {
    std::vector<double> rates;
    auto interval = blank<v4l2_frmivalenum>();
    interval.pixel_format = fourcc;
    interval.width = size.width;
    interval.height = size.height;
    for (; node.ask(VIDIOC_ENUM_FRAMEINTERVALS, &interval); ++interval.index) {
        if (interval.type == V4L2_FRMIVAL_TYPE_DISCRETE) {
            rates.push_back(rate_of(interval.discrete));
            continue;
        }
        const double fastest = rate_of(interval.stepwise.min);
        rates.push_back(fastest);
        std::copy_if(std::begin(usual_rates), std::end(usual_rates), std::back_inserter(rates),
                     [&](double usual) { return usual < fastest && usual >= rate_of(interval.stepwise.max); });
        break;
    }
    return rates;
}

ColorTags color_tags_of(const v4l2_pix_format& picture) {
    const __u32 space = picture.colorspace;
    __u32 encoding = picture.ycbcr_enc;
    if (encoding == V4L2_YCBCR_ENC_DEFAULT) encoding = V4L2_MAP_YCBCR_ENC_DEFAULT(space);
    const bool by_default = picture.quantization == V4L2_QUANTIZATION_DEFAULT;
    ColorTags color{YuvMatrix::bt601,
                    by_default ? space == V4L2_COLORSPACE_JPEG : picture.quantization == V4L2_QUANTIZATION_FULL_RANGE};
    if (encoding == V4L2_YCBCR_ENC_709 || encoding == V4L2_YCBCR_ENC_XV709 || encoding == V4L2_YCBCR_ENC_SMPTE240M) {
        color.matrix = YuvMatrix::bt709;
    } else if (encoding == V4L2_YCBCR_ENC_BT2020 || encoding == V4L2_YCBCR_ENC_BT2020_CONST_LUM) {
        color.matrix = YuvMatrix::bt2020;
    }
    return color;
}

std::vector<std::pair<int, std::string>> query_choices(const VideoNode& node, const v4l2_queryctrl& control) {
    std::vector<std::pair<int, std::string>> choices;
    for (int value = control.minimum; value <= control.maximum; ++value) {
        auto item = blank<v4l2_querymenu>();
        item.id = control.id;
        item.index = value;
        if (!node.ask(VIDIOC_QUERYMENU, &item)) continue;
        // A webcam has no iris, so its "Aperture Priority Mode" is simply the automatic one.
        const bool reworded = control.id == V4L2_CID_EXPOSURE_AUTO && value >= 0 && value < std::ssize(exposure_modes);
        choices.emplace_back(value, reworded ? exposure_modes[value] : text_of(item.name));
    }
    return choices;
}

}  // namespace

bool captures_video(const v4l2_capability& abilities) {
    return (abilities.device_caps & V4L2_CAP_VIDEO_CAPTURE) != 0;
}

std::vector<CameraMode> query_modes(const VideoNode& node) {
    // A capture card may list no sizes or rates, and has those of its signal.
    const std::optional<ShotFormat> current = query_format(node);
    std::vector<CameraMode> modes;
    for (const __u32 fourcc : query_fourccs(node)) {
        std::vector<Size> sizes = query_sizes(node, fourcc);
        if (sizes.empty() && current) sizes = {current->mode.size};
        for (const Size size : sizes) {
            if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_frame_side) continue;
            std::vector<double> rates = query_rates(node, fourcc, size);
            if (rates.empty()) rates = {current ? current->mode.frame_rate : assumed_rate};
            for (const double rate : rates) modes.push_back({*format_of(fourcc), size, rate});
        }
    }
    return modes;
}

__u32 query_fourcc(const VideoNode& node, CameraFormat format) {
    for (const __u32 fourcc : query_fourccs(node)) {
        if (format_of(fourcc) == format) return fourcc;
    }
    return 0;
}

std::optional<ShotFormat> query_format(const VideoNode& node) {
    auto format = blank<v4l2_format>();
    auto timing = blank<v4l2_streamparm>();
    format.type = timing.type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
    const v4l2_pix_format& picture = format.fmt.pix;
    if (!node.ask(VIDIOC_G_FMT, &format) || !format_of(picture.pixelformat)) return std::nullopt;
    const double rate = node.ask(VIDIOC_G_PARM, &timing) ? rate_of(timing.parm.capture.timeperframe) : assumed_rate;
    return ShotFormat{{*format_of(picture.pixelformat), size_of(picture.width, picture.height), rate},
                      static_cast<int>(picture.bytesperline),
                      color_tags_of(picture)};
}

std::vector<CameraControl> query_controls(const VideoNode& node) {
    std::vector<CameraControl> controls;
    for (const auto& [id, label] : shown_controls) {
        auto query = blank<v4l2_queryctrl>();
        query.id = id;
        if (!node.ask(VIDIOC_QUERYCTRL, &query) || (query.flags & V4L2_CTRL_FLAG_DISABLED) != 0) continue;
        v4l2_control current{id, 0};
        using Kind = CameraControl::Kind;
        const bool is_menu = query.type == V4L2_CTRL_TYPE_MENU;
        const Kind plain = query.type == V4L2_CTRL_TYPE_BOOLEAN ? Kind::flag : Kind::range;
        controls.push_back({.id = id,
                            .label = label,
                            .name = text_of(query.name),
                            .kind = is_menu ? Kind::choice : plain,
                            .value = node.ask(VIDIOC_G_CTRL, &current) ? current.value : query.default_value,
                            .default_value = query.default_value,
                            .minimum = query.minimum,
                            .maximum = query.maximum,
                            .step = std::max(query.step, 1),
                            .active = (query.flags & (V4L2_CTRL_FLAG_INACTIVE | V4L2_CTRL_FLAG_READ_ONLY)) == 0});
        if (is_menu) controls.back().choices = query_choices(node, query);
    }
    return controls;
}

}  // namespace filterdeck
