// cudacodec gives the frames and times that software does. Without it, a stand-in tests all that is ours.
#include <fmt/core.h>

#include <numeric>

#include "app/media/cudacodec/timed_decoder.hpp"
#include "app/media/video_decoder.hpp"
#include "core/cpu/cpu_backend.hpp"
#include "core/error.hpp"
#include "tests/media/media_test.hpp"

namespace filterdeck::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* moving = "-f lavfi -i testsrc2=s=176x144:d=1.2 ";
constexpr const char* x265 = "-c:v libx265 -preset ultrafast -x265-params log-level=none:scenecut=0:b-adapt=0";

/// Clips in which packets and frames do not simply pair up.
const std::vector<std::string> awkward_clips = {"b-frames.mp4", "b-frames.avi",  "open-gop.mp4",  "uneven.mkv",
                                                "open-gop.ts",  "leading.mp4",   "vp8.webm",      "vp9.webm",
                                                "cut.mp4",      "late-start.ts", "two-sizes.h264"};

void make_awkward_clips() {
    ffmpeg(fmt::format(
        "{0} -bf 3 -g 10 b-frames.mp4 -c:v libx264 -bf 3 -g 10 b-frames.avi -c:v libx264 -g 10 whole.ts "
        "-bf 3 -x264-params open-gop=1:keyint=8:scenecut=0:b-adapt=0 open-gop.mp4 "
        "-vf settb=1/1000,setpts='(N*0.02+floor(N/7)*0.3)/TB' -fps_mode passthrough -enc_time_base 1/1000 -g 8 "
        "uneven.mkv "
        "{1}:keyint=10 open-gop.ts {1}:keyint=10:min-keyint=10:open-gop=0:radl=2 -pix_fmt yuv420p10le leading.mp4 "
        "-frames:v 5 small.h264 -frames:v 5 -s 320x288 large.h264",
        moving, x265));
    // Only a second pass makes frames that are never shown.
    for (const int pass : {1, 2}) {
        const std::string vpx =
            fmt::format("-auto-alt-ref 1 -b:v 100k -g 20 -lag-in-frames 16 -cpu-used 4 -pass {}", pass);
        ffmpeg(fmt::format("{0} -c:v libvpx {1} vp8.webm -c:v libvpx-vp9 {1} vp9.webm", moving, vpx));
    }
    ffmpeg("-ss 0.2 -i b-frames.mp4 -c copy cut.mp4");
    write_file("late-start.ts", read_file("whole.ts").substr(std::size_t{188} * 20));
    write_file("two-sizes.h264", read_file("small.h264") + read_file("large.h264"));
}

/// Software that knows as little as cudacodec's reader: only the bytes of each packet.
void decode_blindly(const CodedFormat& format, PacketRun& run) {
    const CodecPtr context(avcodec_alloc_context3(avcodec_find_decoder(format.codec)));
    check(avcodec_open2(context.get(), nullptr, nullptr), "the stand-in");
    const PacketPtr bytes(av_packet_alloc());
    for (bool more = true; more;) {
        const AVPacket* packet = run.next_packet();
        more = packet != nullptr;
        if (more) std::tie(bytes->data, bytes->size) = std::pair(packet->data, packet->size);
        avcodec_send_packet(context.get(), more ? bytes.get() : nullptr);
        for (AvFramePtr frame(av_frame_alloc()); avcodec_receive_frame(context.get(), frame.get()) == 0;) {
            if (Size{frame->width, frame->height} != format.size) throw Error("a frame of another size");
            if (!run.give(std::exchange(frame, AvFramePtr(av_frame_alloc())))) return;
        }
    }
}

/// A clip's packets from its `first` key frame on, or all of them for 0, and then the null that ends them.
std::deque<PacketPtr> packets_of(const std::string& clip, int first = 0) {
    Demuxer demuxer(clip);
    std::deque<PacketPtr> packets;
    while (PacketPtr packet = demuxer.read()) {
        if ((packet->flags & AV_PKT_FLAG_KEY) != 0) --first;
        if (first <= 0) packets.push_back(std::move(packet));
    }
    packets.emplace_back();
    return packets;
}

using TimeAndSum = std::pair<std::int64_t, long>;

std::vector<TimeAndSum> drain(const std::function<AvFramePtr()>& receive) {
    std::vector<TimeAndSum> frames;
    while (const AvFramePtr frame = receive()) {
        long sum = 0;
        for (std::ptrdiff_t y = 0; y < frame->height; ++y) {
            const std::uint8_t* row = frame->data[0] + y * frame->linesize[0];
            sum = std::accumulate(row, row + frame->width, sum);
        }
        frames.emplace_back(frame->best_effort_timestamp, sum);
    }
    return frames;
}

TEST(TimedDecoder, GivesEachFrameItsOwnTimeFromAnyKeyFrame) {
    const ScratchFolder folder;
    const auto cpu = make_cpu_backend();
    BufferPool host(*cpu, Memory::host);
    make_awkward_clips();
    for (const std::string& clip : awkward_clips) {
        const Demuxer demuxer(clip);
        TimedDecoder decoder(*demuxer.video().codecpar, decode_blindly);
        for (const int first : {0, 2}) {
            SCOPED_TRACE(fmt::format("{} from key frame {}", clip, first));
            VideoDecoder software(demuxer, *cpu, host, {.decoder = DecoderChoice::software});
            for (PacketPtr& packet : packets_of(clip, first)) software.send(std::move(packet));
            std::vector<TimeAndSum> expected = drain([&] { return software.receive(); });

            std::string failure;
            std::deque<PacketPtr> packets = packets_of(clip);
            ASSERT_TRUE(decoder.receive(packets, failure));
            decoder.reset();
            packets = packets_of(clip, first);
            const std::vector<TimeAndSum> frames = drain([&] { return decoder.receive(packets, failure); });
            ASSERT_EQ(frames.size(), expected.size());
            for (std::size_t index = 0; index < frames.size(); ++index) {
                // FFmpeg has no times for an AVI's last frames.
                if (expected[index].first == AV_NOPTS_VALUE) expected[index].first = frames[index].first;
            }
            EXPECT_EQ(frames, expected);
            EXPECT_EQ(failure, "");
        }
    }
}

TEST(TimedDecoder, TellsOfRefusalsAndLostFrames) {
    const ScratchFolder folder;
    ffmpeg(fmt::format("{0} -g 10 in.mp4 {1} small.ivf {1} -s 320x288 large.ivf", moving,
                       "-frames:v 3 -c:v libvpx-vp9 -deadline realtime"));
    std::string failure;
    const auto decode = [&](const std::string& clip, std::deque<PacketPtr> packets, const DecodeRun& reader) {
        TimedDecoder decoder(*Demuxer(clip).video().codecpar, reader);
        return drain([&] { return decoder.receive(packets, failure); }).size();
    };
    const auto refuse = [](const CodedFormat&, PacketRun&) { throw Error("too wide"); };
    EXPECT_EQ(error_of([&] { decode("in.mp4", packets_of("in.mp4"), refuse); }), "too wide");

    // The header of an inter frame that states a size of 320x288.
    std::deque<PacketPtr> resized = packets_of("small.ivf");
    constexpr std::uint8_t header[] = {0x86, 0, 0, 0, 0, 0x9f, 0x80, 0x8f, 0x80};
    std::copy(std::begin(header), std::end(header), resized[2]->data);
    EXPECT_THAT(error_of([&] { decode("small.ivf", std::move(resized), decode_blindly); }), HasSubstr("size changes"));

    std::deque<PacketPtr> repeated = packets_of("small.ivf");
    repeated[2]->data[0] = 0x88;
    EXPECT_THAT(error_of([&] { decode("small.ivf", std::move(repeated), decode_blindly); }), HasSubstr("stored VP9"));

    std::deque<PacketPtr> joined = packets_of("small.ivf");
    joined.pop_back();
    for (PacketPtr& packet : packets_of("large.ivf")) joined.push_back(std::move(packet));
    EXPECT_EQ(decode("small.ivf", std::move(joined), decode_blindly), 6);
    EXPECT_EQ(failure, "");

    const auto lose_one = [](const CodedFormat& format, PacketRun& run) {
        run.next_packet();
        decode_blindly(format, run);
    };
    std::deque<PacketPtr> twice = packets_of("small.ivf");
    twice.push_front(std::move(packets_of("small.ivf").front()));
    EXPECT_EQ(decode("small.ivf", std::move(twice), lose_one), 3);
    EXPECT_THAT(failure, HasSubstr("lost a frame"));
}

class Cudacodec : public MediaTest {
protected:
    void SetUp() override {
        if (const std::string missing = error_of(require_cudacodec); !missing.empty()) GTEST_SKIP() << missing;
        use_backend("cuda");
    }

    /// Gives the number of frames.
    std::size_t expect_as_software(const std::string& clip) const {
        SCOPED_TRACE(clip);
        const auto source = open(clip, DecoderChoice::cudacodec);
        EXPECT_EQ(source->info().decoder, "cudacodec");
        return expect_same_frames(*source, *open(clip, DecoderChoice::software));
    }
};

class CudacodecClip : public Cudacodec {};

TEST_P(CudacodecClip, PlaysAndSeeksAsInSoftware) {
    make_awkward_clips();
    const std::size_t count = expect_as_software(GetParam());
    ASSERT_GE(count, 10);
    expect_exact_seeks(GetParam(), count, DecoderChoice::cudacodec);
}

INSTANTIATE_TEST_SUITE_P(, CudacodecClip, testing::ValuesIn(awkward_clips));

TEST_F(Cudacodec, KeepsColourShapeAndCrop) {
    const std::pair<std::string, std::string> clips[] = {
        {"full-709.mp4", "-vf scale=out_range=pc,setsar=3/2 -color_range pc -colorspace bt709"},
        {"hlg.mp4", fmt::format("{} -pix_fmt yuv420p10le -colorspace bt2020nc -color_trc arib-std-b67", x265)},
        {"cropped.mp4", "-bsf:v h264_metadata=crop_left=6:crop_top=4:crop_bottom=2"},
        {"deep.webm", "-deadline realtime -pix_fmt yuv420p10le"},
    };
    for (const auto& [name, options] : clips) {
        ffmpeg(fmt::format("{} -frames:v 4 {} {}", moving, options, name));
        EXPECT_EQ(expect_as_software(name), 4);
        EXPECT_EQ(open(name, DecoderChoice::cudacodec)->read().value().memory, Memory::device);
    }
}

TEST_F(Cudacodec, ExportsUprightWithSound) {
    ffmpeg(numbered(50) + beep_at(1.4, 2) + "-g 20 plain.mp4 -an silent.mp4");
    ExportSettings settings{.input = "plain.mp4", .output = "out.mp4", .from = at(1)};
    settings.source.decoder = DecoderChoice::cudacodec;
    EXPECT_EQ(Export(backend(), settings).run().damage, "");
    EXPECT_EQ(numbers_in(frames_of("out.mp4")), counting(25, 50));
    EXPECT_NEAR(beep_time("out.mp4"), times_of("out.mp4").at(10), 0.01);

    write_file("turned.mp4", with_matrix(read_file("silent.mp4"), {0, 1, -1, 0}));
    EXPECT_EQ(expect_as_software("turned.mp4"), 50);
    EXPECT_EQ(open("turned.mp4", DecoderChoice::cudacodec)->info().size, (Size{144, 160}));
}

TEST_F(Cudacodec, SaysWhatItRefuses) {
    const std::tuple<const char*, const char*, const char*> clips[] = {
        {"mjpeg.avi", "-c:v mjpeg", "H.264, HEVC"},
        {"444.mp4", "-pix_fmt yuv444p", "4:2:0"},
        {"fields.mp4", "-flags +ildct+ilme", "interlaced"},
        {"tiny.mp4", "-s 16x8", "16x8"},
    };
    for (const auto& [name, options, cause] : clips) {
        ffmpeg(fmt::format("{} {} {}", moving, options, name));
        EXPECT_THAT(error_of([this, clip = name] { open(clip, DecoderChoice::cudacodec); }),
                    AllOf(HasSubstr(name), HasSubstr(cause), HasSubstr("--decoder auto")));
    }
    write_bars("still.ppm", {16, 16});
    EXPECT_EQ(open("still.ppm", DecoderChoice::cudacodec)->info().decoder, "software");
}

}  // namespace
}  // namespace filterdeck::test
