#include "app/media/live/live_outputs.hpp"

#include <cmath>

#include "app/media/camera/video_node.hpp"
#include "app/media/live/recording.hpp"
#include "app/media/live/virtual_camera.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

constexpr double rate_for_a_still = 30;
// Readers take a camera that is silent for much longer to be broken.
constexpr std::chrono::milliseconds virtual_camera_repeat{100};
constexpr double recording_backlog_seconds = 0.5;

bool is_device(const std::string& name) {
    return kind_of(name) == InputKind::camera;
}

std::string device_for(const LiveRequest& request, const std::string& input) {
    const std::string read = is_device(input) ? node_of(input) : "";
    if (request.output.empty()) return find_virtual_camera(read);
    std::string device = node_of(request.output);
    if (device == read) throw Error("cannot send to " + device + ": it is the input");
    return device;
}

}  // namespace

bool is_live_output(const ExportSettings& settings) {
    if (settings.output == "null") return false;
    return is_device(settings.output) || (is_device(settings.input) && output_format(settings.output).audio_encoder);
}

std::unique_ptr<LiveOutput> start_live_output(const LiveRequest& request, const ExportSettings& settings,
                                              std::function<void()> on_change) {
    const double rate = request.frame_rate > 0 ? request.frame_rate : rate_for_a_still;
    LiveRules rules{.frames = settings.frames};
    if (settings.to) rules.length = *settings.to - settings.from;

    if (request.output.empty() || is_device(request.output)) {
        if (request.microphone) throw UsageError("a virtual camera has no sound, so leave out --microphone");
        const std::string device = device_for(request, settings.input);
        rules.repeat_every = virtual_camera_repeat;
        const auto open = [=](Notes&) { return open_virtual_camera(device, request.picture.size, rate); };
        return std::make_unique<LiveOutput>(device, open, rules, std::move(on_change));
    }

    const OutputFormat& format = output_format(request.output);
    const EncoderSpec spec{.output = request.output,
                           .format = &format,
                           .encoder = settings.encoder,
                           .quality = settings.quality,
                           .size = request.picture.size,
                           .transparent = format.is_still() && request.picture.layout == Layout::rgba,
                           .frame_rate = rate,
                           .live = !format.is_still()};
    rules.backlog = static_cast<std::size_t>(std::ceil(rate * recording_backlog_seconds));
    if (format.is_still()) rules.frames = 1;
    const auto open = [spec, settings, with_sound = request.microphone](Notes& notes) {
        auto file = std::make_unique<StagedOutput>(spec.output, settings.overwrite, files_read_by(settings));
        if (!spec.live) return open_snapshot(spec, std::move(file), notes);
        return open_recording(spec, std::move(file), with_sound ? open_default_microphone() : nullptr, notes);
    };
    return std::make_unique<LiveOutput>(request.output, open, rules, std::move(on_change));
}

}  // namespace filterdeck
