// Every picture is upright, in its shape and in its colours, on screen and in the export.
#include <fmt/core.h>

#include "tests/media/media_test.hpp"

namespace filterdeck::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

class Pictures : public MediaTest {};

/// A picture that is white in its top left corner alone.
constexpr const char* marked = " -f lavfi -i color=black:s=160x144:d=0.08,drawbox=0:0:80:36:white:fill ";

/// The corner that is white, and whether the mark lies along the top or bottom edge, or stands along a side.
std::string mark_in(const HostImage& picture) {
    const auto [width, height] = picture.size;
    const auto white = [&](int x, int y) { return picture.at(x, y)[1] > 127; };
    std::string found;
    for (const bool bottom : {false, true}) {
        for (const bool right : {false, true}) {
            const int y = bottom ? height - 5 : 4;
            if (!white(right ? width - 5 : 4, y)) continue;
            found += fmt::format("{} {} {}", bottom ? "bottom" : "top", right ? "right" : "left",
                                 white(right ? width - 60 : 60, y) ? "lying" : "standing");
        }
    }
    return found;
}

struct Turn {
    std::array<int, 4> matrix;
    const char* mark;
};

// In the order of EXIF's orientations.
constexpr Turn turns[] = {
    {{1, 0, 0, 1}, "top left lying"},          {{-1, 0, 0, 1}, "top right lying"},
    {{-1, 0, 0, -1}, "bottom right lying"},    {{1, 0, 0, -1}, "bottom left lying"},
    {{0, 1, 1, 0}, "top left standing"},       {{0, 1, -1, 0}, "top right standing"},
    {{0, -1, -1, 0}, "bottom right standing"}, {{0, -1, 1, 0}, "bottom left standing"},
};

std::string with_exif(std::string jpeg, int orientation) {
    using namespace std::string_literals;
    return jpeg.insert(2,
                       "\xFF\xE1\0\x22"
                       "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s +
                           static_cast<char>(orientation) + std::string(6, '\0'));
}

TEST_P(Pictures, TurnedAndMirroredAreUpright) {
    ffmpeg(marked + std::string("-pix_fmt yuv420p plain.mp4 -frames:v 1 plain.jpg"));
    int orientation = 0;
    for (const Turn& turn : turns) {
        write_file("turned.mp4", with_matrix(read_file("plain.mp4"), turn.matrix));
        write_file("turned.jpg", with_exif(read_file("plain.jpg"), ++orientation));
        EXPECT_EQ(mark_in(first_picture("turned.mp4")), turn.mark);
        EXPECT_EQ(mark_in(first_picture("turned.jpg")), turn.mark);
    }
    EXPECT_EQ(open("turned.mp4")->info().size, (Size{144, 160}));
    for (const std::string extension : {"mp4", "jpg"}) {
        render("turned." + extension, "out." + extension);
        EXPECT_EQ(mark_in(frames_of("out." + extension).at(0)), turns[7].mark);
    }
}

TEST_P(Pictures, ColorBarsHoldInEveryMatrixAndRange) {
    struct Coding {
        const char* matrix;
        const char* range;
        const char* tag;
        int width;
    };
    constexpr Coding codings[] = {
        {"bt601", "tv", "smpte170m", 1280}, {"bt601", "pc", "bt470bg", 160},   {"bt709", "tv", "bt709", 160},
        {"bt709", "pc", "bt709", 160},      {"bt2020", "tv", "bt2020nc", 160}, {"bt601", "tv", "unknown", 160},
        {"bt709", "tv", "unknown", 1280},
    };
    for (const auto& [matrix, range, tag, width] : codings) {
        SCOPED_TRACE(fmt::format("{} {} tagged {}", matrix, range, tag));
        write_bars("bars.ppm", {width, 144});
        ffmpeg(
            fmt::format("-i bars.ppm -vf scale=out_color_matrix={0}:out_range={1}:flags=accurate_rnd,format=yuv420p,"
                        "setparams=colorspace={2} -color_range {1} -colorspace {2} -qp 4 bars.mp4",
                        matrix, range, tag));
        EXPECT_LE(error_of_bars(first_picture("bars.mp4")), 3);
        render("bars.mp4", "out.mp4");
        EXPECT_LE(error_of_bars(frames_of("out.mp4").at(0)), 3);
    }
    EXPECT_EQ(probe("out.mp4", "stream=codec_name,pix_fmt,color_range,color_space,color_transfer,color_primaries"),
              "h264,yuv420p,tv,bt709,bt709,bt709");
}

TEST_P(Pictures, ColorBarsHoldInEveryPixelFormat) {
    const std::string formats[] = {"nv12",    "nv21",    "yuv422p",     "yuv444p",     "yuv411p",     "yuv440p",
                                   "yuyv422", "uyvy422", "yuv420p10le", "yuv422p10le", "yuv444p12le", "yuva444p",
                                   "bgr24",   "bgr0",    "gbrp",        "rgb48be",     "argb"};
    write_bars("bars.ppm", {160, 16});
    std::string outputs;
    for (const std::string& format : formats) {
        outputs += fmt::format(" -sws_flags accurate_rnd -c:v rawvideo -pix_fmt {0} {0}.nut", format);
    }
    ffmpeg("-i bars.ppm" + outputs);
    for (const std::string& format : formats) EXPECT_LE(error_of_bars(first_picture(format + ".nut")), 3) << format;
}

TEST_P(Pictures, HdrIsToneMappedAndSaysSo) {
    // Black, and the white of a page at 203 nits. Read as SDR, that white would be a dull 148 or 191.
    for (const auto& [transfer, white] : {std::pair("smpte2084", 573), std::pair("arib-std-b67", 721)}) {
        const std::string tags = fmt::format("color_primaries=bt2020:color_trc={}:colorspace=bt2020nc", transfer);
        ffmpeg(fmt::format(
            "-f lavfi -i \"nullsrc=s=160x144:d=0.08,format=yuv420p10le,geq='if(lt(X,80),64,{})':512:512,setparams={}\" "
            "-c:v libx265 -x265-params log-level=none -color_primaries bt2020 -colorspace bt2020nc "
            "-color_trc {} hdr.mp4",
            white, tags, transfer));
        const ExportResult result = render("hdr.mp4", "out.mp4");
        EXPECT_THAT(result.notes, testing::ElementsAre(HasSubstr("8-bit SDR")));
        EXPECT_EQ(probe("out.mp4", "stream=pix_fmt,color_space,color_transfer,color_primaries"),
                  "yuv420p,bt709,bt709,bt709");
        for (const HostImage& picture : {first_picture("hdr.mp4"), frames_of("out.mp4").at(0)}) {
            EXPECT_LE(picture.at(20, 70)[1], 3) << transfer;
            EXPECT_GE(picture.at(140, 70)[1], 200) << transfer;
        }
    }
}

TEST_P(Pictures, NonSquarePixelsGetTheirShape) {
    ffmpeg(numbered(2, "25", ",setsar=3/2") + "wide.mp4");
    EXPECT_EQ(first_picture("wide.mp4").size, (Size{240, 144}));
    render("wide.mp4", "out.mp4");
    EXPECT_EQ(probe("out.mp4", "stream=width,height,sample_aspect_ratio"), "240,144,1:1");

    write_file("tall.mp4", with_matrix(read_file("wide.mp4"), turns[5].matrix));
    EXPECT_EQ(first_picture("tall.mp4").size, (Size{144, 240}));
}

/// Pixels that differ much from the rows above and below them, where those agree.
int combed_pixels(const HostImage& picture) {
    int count = 0;
    for (int y = 1; y + 1 < picture.size.height; ++y) {
        for (int x = 0; x < picture.size.width; ++x) {
            const int here = picture.at(x, y)[1];
            count += (here - picture.at(x, y - 1)[1]) * (here - picture.at(x, y + 1)[1]) > 64 * 64 ? 1 : 0;
        }
    }
    return count;
}

TEST_P(Pictures, InterlacedVideoHasNoCombs) {
    ffmpeg(
        "-f lavfi -i "
        "\"nullsrc=s=160x144:r=50:d=0.32,geq='if(between(X-8*N,0,24),235,16)':128:128,tinterlace=interleave_top,"
        "setfield=tff\" -flags +ildct+ilme -qp 8 fields.mkv");
    ASSERT_GT(combed_pixels(frames_of("fields.mkv").at(3)), 1000);
    const std::vector<Shown> shown = play(*open("fields.mkv"));
    ASSERT_EQ(shown.size(), 8);
    for (const Shown& frame : shown) EXPECT_LT(combed_pixels(frame.picture), 50) << frame.time;
    EXPECT_EQ(render("fields.mkv", "out.mp4").progress.frames, 8);
}

TEST_P(Pictures, SizeMayChangeInMidStream) {
    ffmpeg(numbered(10) +
           "-frames:v 5 small.h264 -vf trim=start_frame=5,scale=320:288 -fps_mode passthrough large.h264");
    write_file("both.h264", read_file("small.h264") + read_file("large.h264"));
    const std::vector<Shown> shown = play(*open("both.h264"));
    ASSERT_EQ(shown.size(), 10);
    EXPECT_EQ(shown[4].picture.size, (Size{160, 144}));
    EXPECT_EQ(shown[5].picture.size, (Size{320, 288}));

    render("both.h264", "out.mp4");
    EXPECT_EQ(probe("out.mp4", "stream=width,height"), "160,144");
    EXPECT_EQ(numbers_in(frames_of("out.mp4")), counting(0, 10));
}

TEST_P(Pictures, OddSizesRepeatTheirEdge) {
    ffmpeg("-f lavfi -i \"nullsrc=s=33x17,format=gray,geq='255*mod(X+Y,2)'\" -frames:v 1 odd.png");
    EXPECT_THAT(render("odd.png", "out.mp4", {.quality = 100}).notes, Contains(HasSubstr("34x18")));
    const HostImage even = frames_of("out.mp4").at(0);
    ASSERT_EQ(even.size, (Size{34, 18}));
    for (int y = 0; y < 18; ++y) {
        for (int x = 0; x < 34; ++x) EXPECT_NEAR(even.at(x, y)[1], 255 * ((std::min(x, 32) + std::min(y, 16)) % 2), 20);
    }
    EXPECT_THAT(render("odd.png", "out.webm").notes, testing::IsEmpty());
    EXPECT_EQ(probe("out.webm", "stream=width,height"), "33,17");
}

TEST_P(Pictures, NvdecGivesTheSamePictureOrLeavesItToSoftware) {
    struct Clip {
        const char* name;
        const char* options;
        bool for_nvdec;
    };
    constexpr Clip clips[] = {
        {"h264.mp4", "", true},
        {"cropped.mp4", "-bsf:v h264_metadata=crop_left=6:crop_top=4", true},
        {"hevc.mp4", "-c:v libx265 -x265-params log-level=none", true},
        {"hevc10.mp4", "-c:v libx265 -x265-params log-level=none -pix_fmt yuv420p10le", true},
        {"vp9.webm", "-deadline realtime", true},
        {"h264-10.mp4", "-pix_fmt yuv420p10le", false},
        {"h264-444.mp4", "-pix_fmt yuv444p", false},
        {"wide.mp4", "-s 4112x32", false},
        {"tiny.mp4", "-s 16x8", false},
        {"av1.mkv", "-c:v libaom-av1 -cpu-used 8 -usage realtime", false},
    };
    std::string outputs;
    for (const Clip& clip : clips) outputs += fmt::format(" {} {}", clip.options, clip.name);
    ffmpeg("-f lavfi -i testsrc2=s=176x144:d=0.48" + outputs);
    for (const Clip& clip : clips) {
        SCOPED_TRACE(clip.name);
        const auto source = open(clip.name, DecoderChoice::nvdec);
        EXPECT_EQ(expect_same_frames(*source, *open(clip.name, DecoderChoice::software)), 12);
        // What the others get depends on the card.
        if (!clip.for_nvdec) continue;
        EXPECT_EQ(source->info().decoder, backend().is_gpu() ? "nvdec" : "software");
        source->seek({});
        EXPECT_EQ(source->read().value().memory, backend().is_gpu() ? Memory::device : Memory::host);
    }
}

FILTERDECK_ON_BOTH_BACKENDS(Pictures);

}  // namespace
}  // namespace filterdeck::test
