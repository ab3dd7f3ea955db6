// What decoding does for a GPU, as far as that shows without one.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "app/media/decoder_choice.hpp"
#include "core/cpu/cpu_backend.hpp"
#include "tests/media/media_test.hpp"

namespace filterdeck::test {
namespace {

/// The CPU back end, claiming to be a GPU and noting the memory that it hands out.
class PretendGpu final : public Backend {
public:
    std::string_view name() const override { return "pretend"; }
    std::string description() const override { return {}; }
    bool is_gpu() const override { return true; }
    std::unique_ptr<Queue> create_queue() override { return cpu_->create_queue(); }
    std::unique_ptr<SharedTexture> share_texture(unsigned /*gl_texture*/) override { return nullptr; }

    std::shared_ptr<std::uint8_t> allocate(Memory memory, std::size_t bytes) override {
        const std::lock_guard lock(mutex_);
        return buffers_.emplace(cpu_->allocate(memory, bytes), bytes).first->first;
    }

    bool holds(const std::uint8_t* address) {
        const std::lock_guard lock(mutex_);
        return std::any_of(buffers_.begin(), buffers_.end(), [&](const auto& buffer) {
            return address >= buffer.first.get() && address < buffer.first.get() + buffer.second;
        });
    }

    std::size_t allocations() const { return buffers_.size(); }

private:
    std::unique_ptr<Backend> cpu_ = make_cpu_backend();
    std::mutex mutex_;
    std::map<std::shared_ptr<std::uint8_t>, std::size_t> buffers_;
};

class Decoding : public MediaTest {};

TEST_P(Decoding, FillsAFewPinnedBuffersWithTheSamePicture) {
    constexpr std::pair<const char*, const char*> clips[] = {
        {"h264.mp4", "-preset veryfast"},
        {"hevc.mp4", "-c:v libx265 -preset ultrafast -x265-params log-level=none -pix_fmt yuv420p10le"},
        {"odd.webm", "-deadline realtime -cpu-used 8 -s 131x77"},
        {"fields.mpg", "-c:v mpeg2video -bf 2 -flags +ildct -vf setfield=tff"},
        {"mjpeg.avi", "-c:v mjpeg -pix_fmt yuvj422p"},
        {"prores.mov", "-c:v prores"},
        {"raw.y4m", ""},
        {"frames.gif", ""},
    };
    std::string outputs;
    for (const auto& [name, options] : clips) outputs += fmt::format(" {} {}", options, name);
    ffmpeg("-f lavfi -i testsrc2=s=130x78:d=2.4" + outputs);
    for (const auto& [name, options] : clips) {
        SCOPED_TRACE(name);
        PretendGpu gpu;
        auto source = open_source(name, gpu, {.decoder = DecoderChoice::software});
        for (const Shown& expected : play(*open(name, DecoderChoice::software))) {
            const Frame frame = source->read().value();
            ASSERT_TRUE(gpu.holds(frame.planes[0].data));
            ASSERT_TRUE(show(frame) == expected.picture) << expected.time;
        }
        source.reset();
        EXPECT_LT(gpu.allocations(), 40);
    }
}

FILTERDECK_ON_BOTH_BACKENDS(Decoding);

TEST(Decoders, AutoTakesTheFasterOne) {
    AVCodecParameters video{};
    video.codec_id = AV_CODEC_ID_H264;
    video.format = AV_PIX_FMT_YUV420P;
    video.width = 3840;
    video.height = 2160;
    AVStream stream{};
    stream.codecpar = &video;
    const auto on_nvdec = [&](const SourceOptions& options, int cores) {
        return reason_for_software(stream, options, {.cores = cores}).empty();
    };
    EXPECT_TRUE(on_nvdec({.cpu_is_free = true}, 4));
    EXPECT_FALSE(on_nvdec({.cpu_is_free = true}, 16));
    EXPECT_TRUE(on_nvdec({.cpu_is_free = false}, 16));
    EXPECT_TRUE(on_nvdec({.decoder = DecoderChoice::nvdec, .cpu_is_free = true}, 16));
    EXPECT_FALSE(on_nvdec({.decoder = DecoderChoice::software}, 2));
    EXPECT_EQ(reason_for_software(stream, {.real_time = true}, {.broadcast = true}), "");
    EXPECT_NE(reason_for_software(stream, {.real_time = false}, {.broadcast = true}), "");
    video.width = 1280;
    video.height = 720;
    EXPECT_FALSE(on_nvdec({.real_time = true}, 16));
    EXPECT_TRUE(on_nvdec({.real_time = false}, 16));
    video.format = AV_PIX_FMT_YUV444P;
    EXPECT_FALSE(on_nvdec({.decoder = DecoderChoice::nvdec}, 2));
}

}  // namespace
}  // namespace filterdeck::test
