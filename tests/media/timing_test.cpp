// Every frame comes at its own time, in order or after a seek, and sound stays in step.
#include <fmt/core.h>

#include "tests/media/media_test.hpp"

namespace filterdeck::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

constexpr const char* uneven = ",settb=1/1000,setpts='(N*0.02+floor(N/7)*0.3)/TB'";
constexpr const char* as_timed = " -fps_mode passthrough -enc_time_base 1/1000 ";

class Timing : public MediaTest {};

TEST_P(Timing, SeekingGivesTheFrameThatReadingInOrderDoes) {
    constexpr std::pair<const char*, const char*> clips[] = {
        {"b-frames.mp4", "-bf 3 -g 10 -sc_threshold 0"},
        {"one-key.mkv", "-g 999 -sc_threshold 0"},
        {"open-gop.mp4", "-bf 3 -x264-params open-gop=1:keyint=8:scenecut=0:b-adapt=0"},
        {"late.ts", "-g 15 -sc_threshold 0 -output_ts_offset 100"},
        {"hevc.ts", "-c:v libx265 -preset ultrafast -x265-params log-level=none:keyint=12"},
        {"fields.mpg", "-c:v mpeg2video -bf 2 -g 9 -flags +ildct+ilme -vf setfield=tff"},
        {"mpeg4.avi", "-bf 2 -g 10"},
        {"no-index.webm", "-c:v libvpx -deadline realtime -g 10 -live 1"},
        {"no-times.h264", "-g 10"},
        {"frames.gif", ""},
    };
    std::string outputs;
    for (const auto& [name, options] : clips) outputs += fmt::format(" {} {}", options, name);
    ffmpeg(numbered(45, "30000/1001") + outputs);
    for (const auto& [name, options] : clips) {
        EXPECT_EQ(numbers_played(name), counting(0, 45)) << name;
        EXPECT_NEAR(static_cast<double>(open(name)->info().duration.value().count()) / 1e9, 1.5, 0.11) << name;
        expect_exact_seeks(name, 45);
    }
    EXPECT_EQ(open("late.ts")->read().value().time, Time{});
}

TEST_P(Timing, UnevenFramesKeepTheirTimes) {
    ffmpeg(numbered(30, "25", uneven) + beep_at(1.02, 2) + as_timed + "-g 8 uneven.mp4");
    expect_exact_seeks("uneven.mp4", 30);
    const std::vector<double> times = times_of("uneven.mp4");
    for (const std::string output : {"out.mp4", "out.mov", "out.mkv", "out.webm"}) {
        SCOPED_TRACE(output);
        render("uneven.mp4", output);
        EXPECT_EQ(numbers_in(frames_of(output)), counting(0, 30));
        std::vector<double> written = times_of(output);
        const double start = written.at(0);
        EXPECT_LT(start, 0.008);  // Opus delays a WebM file by that much.
        for (double& time : written) time -= start;
        EXPECT_THAT(written, Pointwise(DoubleNear(0.0011), times));
        EXPECT_NEAR(beep_time(output) - start, 1.02, 0.02);
    }
}

TEST_P(Timing, NtscRateStaysExact) {
    ffmpeg(numbered(20, "30000/1001") + "ntsc.mp4");
    render("ntsc.mp4", "out.mp4");
    EXPECT_EQ(probe("out.mp4", "stream=r_frame_rate,avg_frame_rate,nb_frames"), "30000/1001,30000/1001,20");
    EXPECT_THAT(times_of("out.mp4"), Pointwise(DoubleNear(1e-6), times_of("ntsc.mp4")));
}

TEST_P(Timing, ABareStreamHasTheRateOfItsHeaders) {
    ffmpeg(numbered(10, "30000/1001") + "bare.h264 bare.m2v -c:v mpeg4 -f m4v bare.m4v");
    for (const char* name : {"bare.h264", "bare.m2v", "bare.m4v"})
        EXPECT_NEAR(open(name)->info().frame_rate, 29.97, 0.01) << name;
}

TEST_P(Timing, RepeatedAndMissingTimestampsLoseNoFrame) {
    ffmpeg(numbered(30) +
           "-c:v libvpx -deadline realtime -g 3 -bsf:v setts=ts='if(eq(mod(N\\,5)\\,1)\\,PREV_OUTPTS\\,PTS)' "
           "repeats.webm " +
           "-c:v libvpx -deadline realtime -bsf:v setts=ts=0 zeros.webm");
    for (const std::string clip : {"repeats.webm", "zeros.webm"}) {
        SCOPED_TRACE(clip);
        render(clip, "out.mp4");
        EXPECT_EQ(numbers_in(frames_of("out.mp4")), counting(0, 30));
        EXPECT_NEAR(times_of("out.mp4").at(29), 29 / 25.0, 0.001);
        expect_exact_seeks(clip, 30);
    }
}

TEST_P(Timing, JoinedRecordingsPlayOnInStep) {
    ffmpeg(numbered(25) + beep_at(5, 1) + "-output_ts_offset 50 first.ts");
    ffmpeg(numbered(50, "25", ",trim=start_frame=25,setpts=PTS-STARTPTS") + beep_at(0.4, 1) + "second.ts");
    write_file("joined.ts", read_file("first.ts") + read_file("second.ts"));
    EXPECT_EQ(render("joined.ts", "out.mp4").damage, "");
    EXPECT_EQ(numbers_in(frames_of("out.mp4")), counting(0, 50));
    const std::vector<double> times = times_of("out.mp4");
    EXPECT_NEAR(times.at(49) - times.at(0), 49 / 25.0, 0.05);
    EXPECT_NEAR(beep_time("out.mp4"), times.at(35), 0.04);
}

TEST_P(Timing, AnExcerptHasItsFramesAndItsSound) {
    ffmpeg(numbered(75) + beep_at(1.6, 3) + "-g 50 -c:a aac copied.mp4 -g 50 -c:a pcm_s16le encoded.mov");
    for (const auto& [input, output] :
         {std::pair("copied.mp4", "out.mp4"), {"copied.mp4", "out.mkv"}, {"encoded.mov", "out.mp4"}}) {
        SCOPED_TRACE(fmt::format("{} to {}", input, output));
        render(input, output, {.from = at(1.21), .to = at(2)});
        EXPECT_EQ(numbers_in(frames_of(output)), counting(30, 50));
        EXPECT_NEAR(beep_time(output), times_of(output).at(10), 0.01);
        EXPECT_NEAR(std::stod(probe(output, "format=duration")), 0.8, 0.05);
    }
    render("copied.mp4", "out.mp4", {.frames = 10});
    EXPECT_NEAR(std::stod(probe("out.mp4", "stream=duration", "a")), 0.4, 0.03);
    EXPECT_THAT(error_of([&] { render("copied.mp4", "late.mp4", {.from = at(3)}); }),
                testing::HasSubstr("past the end"));
}

TEST_P(Timing, BackgroundVideoLoopsByTimestamp) {
    ffmpeg(numbered(10) + "-g 4 loop.mp4 -c:v libvpx -deadline realtime -live 1 loop.webm -frames:v 1 still.png");
    const auto side_inputs = make_side_inputs(backend());
    for (const std::string clip : {"loop.mp4", "loop.webm"}) {
        for (const int frame : {0, 1, 2, 9, 10, 11, 57, 3, 3, 19, 20}) {
            EXPECT_EQ(number_in(show(side_inputs->frame_at(clip, at(frame / 25.0)))), frame % 10) << clip;
        }
    }
    const Frame still = side_inputs->frame_at("still.png", {});
    EXPECT_EQ(side_inputs->frame_at("still.png", at(9)).planes[0].data, still.planes[0].data);
    EXPECT_EQ(still.memory, backend().is_gpu() ? Memory::device : Memory::host);
    EXPECT_THAT(error_of([&] { side_inputs->frame_at("absent.png", {}); }), testing::HasSubstr("absent.png"));
}

TEST_P(Timing, AStillBackgroundIsFittedOnce) {
    ffmpeg("-f lavfi -i color=red:s=40x20 -frames:v 1 -pix_fmt rgb24 still.png");
    const auto side_inputs = make_side_inputs(backend());
    const auto fitted = [&](Fit fit) { return side_inputs->frame_to_fit("still.png", {}, {16, 16}, fit); };
    const Frame covering = fitted(Fit::cover);
    const Bytes red = first_picture("still.png").at(0, 0);
    EXPECT_EQ(covering.size, (Size{16, 16}));
    EXPECT_EQ(show(covering).at(8, 0), red);
    EXPECT_EQ(show(fitted(Fit::contain)).at(8, 0), (Bytes{0, 0, 0, 255}));
    EXPECT_EQ(show(fitted(Fit::contain)).at(8, 8), red);
    EXPECT_EQ(fitted(Fit::cover).planes[0].data, covering.planes[0].data);
}

TEST_P(Timing, SequencesAndFoldersPlayInNaturalOrder) {
    std::filesystem::create_directory("in");
    ffmpeg(numbered(12) + "-start_number 95 in/shot%d.png");
    write_file("in/notes.txt", "not a picture");
    EXPECT_EQ(numbers_played("in"), counting(0, 12));
    expect_exact_seeks("in/shot%d.png", 12);
    render("in/shot%d.png", "out/%04d.png");
    EXPECT_EQ(numbers_in(frames_of("out/%04d.png")), counting(0, 12));
}

TEST_P(Timing, TestCardMovesAndSeeks) {
    const auto card = open("pattern:161x91");
    const std::vector<Shown> shown = play(*card, 31);
    EXPECT_EQ(shown.at(30).time, 0.5);
    EXPECT_FALSE(shown[0].picture == shown[30].picture);
    card->seek(at(0.51));
    EXPECT_TRUE(play(*card, 1).at(0).picture == shown[30].picture);
    const Bytes yellow = shown[0].picture.at(30, 5);
    EXPECT_THAT(yellow, Pointwise(DoubleNear(2), Bytes{191, 191, 0, 255}));
    EXPECT_EQ(first_picture("pattern:1x1").size, (Size{1, 1}));
    for (const char* bad : {"pattern:0x5", "pattern:20000x5", "pattern:big", "pattern:5x"}) {
        EXPECT_THAT(error_of([&] { open(bad); }), testing::HasSubstr("from 1 to 16384"));
    }
}

FILTERDECK_ON_BOTH_BACKENDS(Timing);

}  // namespace
}  // namespace filterdeck::test
