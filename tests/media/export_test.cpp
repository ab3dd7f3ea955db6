// An export keeps what its user wants kept, leaks nothing, and is whole or absent.
#include <fmt/core.h>

#include <future>

#include "core/text/filter_text.hpp"
#include "tests/media/media_test.hpp"

namespace filterdeck::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Exports : public MediaTest {};

TEST_P(Exports, KeepEveryTrackAndEncodeOnlyWhatTheyMust) {
    write_file("words.srt",
               "1\n00:00:00,200 --> 00:00:00,600\nFirst words\n\n2\n00:00:00,700 --> 00:00:00,900\nLast words\n");
    write_file("chapters.txt",
               ";FFMETADATA1\n[CHAPTER]\nTIMEBASE=1/10\nSTART=0\nEND=5\ntitle=One\n"
               "[CHAPTER]\nTIMEBASE=1/10\nSTART=5\nEND=10\ntitle=Two\n");
    ffmpeg(beep_at(0.4, 1) + numbered(25) +
           "-i words.srt -i chapters.txt -map 0 -map 1 -map 0 -map 2 -map_chapters 3 -c:a:0 pcm_s16le -c:a:1 libopus "
           "-c:s copy "
           "-metadata:s:a:1 language=fra -avoid_negative_ts disabled all.mkv");
    const auto sound_packets = [](const std::string& file) {
        return ffmpeg("-i " + file + " -map 0:a:1 -c copy -f data -");
    };
    for (const auto& [output, codecs] : {std::pair("out.mkv", "h264 pcm_s16le opus subrip"),
                                         {"out.mp4", "h264 aac opus mov_text bin_data"},
                                         {"out.mov", "h264 pcm_s16le aac mov_text bin_data"},
                                         {"out.webm", "vp9 opus opus webvtt"}}) {
        SCOPED_TRACE(output);
        EXPECT_THAT(render("all.mkv", output).notes, testing::IsEmpty());
        EXPECT_EQ(probe(output, "stream=codec_name"), codecs);
        EXPECT_EQ(probe(output, "stream_tags=language", "a:1"), "fra");
        EXPECT_EQ(probe(output, "chapter_tags=title"), "One Two");
        EXPECT_THAT(ffmpeg(fmt::format("-i {} -f srt -", output)),
                    AllOf(HasSubstr("First words"), HasSubstr("Last words")));
        const double flash = times_of(output).at(10);
        for (const int track : {0, 1}) EXPECT_NEAR(beep_time(output, track), flash, 0.02);
    }
    EXPECT_EQ(sound_packets("out.mp4"), sound_packets("all.mkv"));

    render("out.mp4", "part.mkv", {.from = at(0.8)});
    EXPECT_EQ(probe("part.mkv", "chapter_tags=title"), "Two");
    EXPECT_THAT(ffmpeg("-i part.mkv -f srt -"), AllOf(Not(HasSubstr("First")), HasSubstr("Last words")));
    EXPECT_THAT(render("all.mkv", "out.gif").notes, Contains(HasSubstr("sound")));
}

TEST_P(Exports, LeakNoOtherPictureDataOrPlace) {
    write_bars("cover.ppm", {16, 16});
    ffmpeg(numbered(5) +
           "-i cover.ppm -map 0 -map 0 -map 1 -c:v:2 png -disposition:v:2 attached_pic -timecode 01:00:00:00 "
           "-metadata location=+48.8577+002.2950/ -metadata comment=secret private.mp4");
    for (const std::string output : {"out.mp4", "out.mkv"}) {
        EXPECT_THAT(
            render("private.mp4", output).notes,
            ElementsAre(AllOf(HasSubstr("GPS"), HasSubstr("cover art"), HasSubstr("data"), HasSubstr("other video"))));
        EXPECT_EQ(probe(output, "stream=codec_type"), "video");
        EXPECT_THAT(probe(output, "format_tags:stream_tags"), AllOf(Not(HasSubstr("48.85")), Not(HasSubstr("secret"))));
    }
}

TEST_P(Exports, KeepTransparencyWhereTheFormatHoldsIt) {
    ffmpeg(
        "-f lavfi -i \"nullsrc=s=64x32:d=0.12,format=rgba,geq=r=200:g=100:b=50:a='255*gte(X,32)'\" -c:v libvpx-vp9 "
        "-pix_fmt yuva420p clear.webm");
    for (const std::string output : {"out.webm", "out.mkv", "out.mov", "out.gif", "out.png", "out.webp", "out.tiff"}) {
        render("clear.webm", output);
        const bool vp9 = output == "out.webm" || output == "out.mkv";
        const HostImage picture = frames_of(output, "", vp9 ? "-c:v libvpx-vp9" : "").back();
        EXPECT_LE(picture.at(8, 8)[3], 2) << output;
        EXPECT_THAT(picture.at(56, 8), testing::Pointwise(testing::DoubleNear(6), Bytes{200, 100, 50, 255})) << output;
    }
    for (const std::string output : {"out.mp4", "out.jpg"}) {
        EXPECT_THAT(render("clear.webm", output).notes, Contains(HasSubstr("over black")));
        EXPECT_LE(frames_of(output).at(0).at(8, 8)[0], 3) << output;
    }
}

TEST_P(Exports, AreFaithfulInEveryFormatAndEncoder) {
    ffmpeg(
        "-f lavfi -i mandelbrot=s=176x144:end_pts=20 -frames:v 6 -vf eq=saturation=0.4,gblur=0.6 -pix_fmt yuv420p -qp "
        "4 in.mp4");
    const HostImage source = frames_of("in.mp4").at(0);
    struct Case {
        const char* output;
        const char* encoder;
        double least_psnr;
    };
    constexpr Case cases[] = {
        {"a.mp4", "", 36},           {"a.webm", "", 36},     {"a.gif", "", 30},        {"a.y4m", "", 48},
        {"a.png", "", 38},           {"a.JPG", "", 36},      {"a.webp", "", 33},       {"a.bmp", "", 38},
        {"b.mkv", "ffv1", 38},       {"b.mp4", "mpeg4", 34}, {"c.mp4", "libx265", 34}, {"b.mov", "prores_ks", 36},
        {"c.mkv", "mpeg2video", 34}, {"c.mov", "mjpeg", 34}, {"b.webm", "libvpx", 30},
    };
    for (const auto& [output, encoder, least_psnr] : cases) {
        const long frames = render("in.mp4", output, {.encoder = encoder}).progress.frames;
        const std::vector<HostImage> written = frames_of(output);
        EXPECT_EQ(written.size(), frames) << output;
        EXPECT_GE(psnr(written.at(0), source), least_psnr) << output;
    }
    EXPECT_EQ(probe("c.mp4", "stream=codec_tag_string"), "hvc1");
    EXPECT_LT(read_file("a.mp4").find("moov"), read_file("a.mp4").find("mdat"));
    render("in.mp4", "rough.mp4", {.quality = 10});
    EXPECT_LT(std::filesystem::file_size("rough.mp4"), std::filesystem::file_size("a.mp4") / 2);

    EXPECT_THAT(error_of([&] { render("in.mp4", "x.mp4", {.encoder = "nonesuch"}); }), HasSubstr("nonesuch"));
    EXPECT_THAT(error_of([&] { render("in.mp4", "x.webm", {.encoder = "libx264"}); }), HasSubstr("WebM"));
    EXPECT_THAT(folder.listing(), Not(HasSubstr("x.")));
}

TEST_P(Exports, WithoutFiltersKeepValuesThatRgbCannotHold) {
    // Strong noise on saturated colours leaves RGB's range all over.
    ffmpeg("-f lavfi -i testsrc2=96x64,format=yuv420p,noise=alls=60 -frames:v 2 -c:v ffv1 wild.mkv");
    render("wild.mkv", "copy.y4m");
    ffmpeg("-i wild.mkv -f rawvideo wanted.yuv");
    ffmpeg("-i copy.y4m -f rawvideo got.yuv");
    EXPECT_TRUE(read_file("got.yuv") == read_file("wanted.yuv"));
}

TEST_P(Exports, FastGifKeepsItsLength) {
    ffmpeg(numbered(60, "60") + "fast.mp4");
    render("fast.mp4", "out.gif");
    EXPECT_NEAR(std::stod(probe("out.gif", "format=duration")), 1, 0.021);
    EXPECT_EQ(frames_of("out.gif").size(), 50);
}

TEST_P(Exports, WriteWhatDecodesOfADamagedFileAndSayWhere) {
    const std::string clips[] = {"clip.mp4", "clip.mkv", "clip.avi", "clip.ts"};
    ffmpeg(numbered(100, "25", ",noise=alls=30:allf=t") +
           "-preset ultrafast -g 10 -qp 32 -movflags +faststart clip.mp4 -g 10 -q:v 8 clip.avi");
    ffmpeg("-i clip.mp4 -c copy clip.mkv -c copy clip.ts");
    for (const std::string& clip : clips) {
        SCOPED_TRACE(clip);
        std::string bytes = read_file(clip);
        write_file("cut-" + clip, bytes.substr(0, bytes.size() * 3 / 5));
        write_file("holed-" + clip, bytes.replace(bytes.size() * 3 / 5, 9400, 9400, '\0'));

        const ExportResult cut = render("cut-" + clip, "out.mp4", {.quality = 0});
        EXPECT_THAT(cut.damage, testing::ContainsRegex("cut-" + clip + ".* at 2\\.[0-9]+ s"));
        EXPECT_NEAR(frames_of("out.mp4").size(), 60, 6);

        const ExportResult holed = render("holed-" + clip, "out.mp4", {.quality = 0});
        EXPECT_THAT(holed.damage, testing::ContainsRegex(" at 2\\.[0-9]+ s"));
        if (clip == "clip.ts") {
            EXPECT_THAT(holed.damage, HasSubstr("data is missing"));
        }
        EXPECT_EQ(number_in(frames_of("out.mp4").back()), 99);
        EXPECT_NE(render("holed-" + clip, "null", {.to = at(3.5)}).damage, "");
        EXPECT_EQ(render("holed-" + clip, "null", {.to = at(1)}).damage, "");
    }
}

TEST_P(Exports, NoticeABroadcastLossThatThePacketCountersMiss) {
    ffmpeg("-f lavfi -i testsrc2=s=1280x720:d=0.2 -preset ultrafast clip.ts");
    // The counters wrap round after sixteen packets.
    constexpr std::size_t packet_bytes = 188;
    write_file("lossy.ts", read_file("clip.ts").erase(32 * packet_bytes, 16 * packet_bytes));
    EXPECT_THAT(Export(backend(), {.input = "lossy.ts", .output = "null"}).run().damage, HasSubstr("at 0.00 s"));
}

TEST_P(Exports, SayThatAPictureIsCutShort) {
    ffmpeg("-f lavfi -i testsrc2=s=160x144:d=0.2 whole.gif -frames:v 1 whole.jpg");
    for (const std::string name : {"whole.gif", "whole.jpg"}) {
        const std::string bytes = read_file(name);
        write_file("cut-" + name,
                   bytes.substr(0, bytes.find_last_not_of(std::string(";\0", 2), bytes.size() * 4 / 5) + 1));
        EXPECT_EQ(render(name, "null").damage, "");
        EXPECT_THAT(render("cut-" + name, "null").damage, HasSubstr("cut short"));
    }
}

TEST_P(Exports, RefuseSoundWithCoverArt) {
    write_bars("cover.ppm", {16, 16});
    ffmpeg(beep_at(0, 0.2) + "-i cover.ppm -map 0 -map 1 -c:v png -disposition:v attached_pic song.flac");
    EXPECT_THAT(error_of([&] { open("song.flac"); }), HasSubstr("song.flac: it has no video"));
}

TEST_P(Exports, CancelLeavesAnExistingFileAsItWas) {
    write_file("out.mp4", "earlier");
    Export job(backend(), {.input = "pattern:64x36",
                           .output = "out.mp4",
                           .chain = {parse_filter("invert")},
                           .to = at(1e6),
                           .overwrite = true});
    std::future<ExportResult> result = std::async(std::launch::async, [&] { return job.run(); });
    while (job.progress().frames < 20 && result.wait_for(at(0.002)) != std::future_status::ready) continue;
    EXPECT_GT(job.progress().fraction, 0);
    job.cancel();
    EXPECT_TRUE(result.get().cancelled);
    EXPECT_EQ(read_file("out.mp4"), "earlier");
    EXPECT_EQ(folder.listing(), "out.mp4");
}

FILTERDECK_ON_BOTH_BACKENDS(Exports);

}  // namespace
}  // namespace filterdeck::test
