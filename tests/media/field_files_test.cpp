// Files from phones, cameras, browsers and editors, against FFmpeg's own decoding.
#include <fmt/core.h>

#include <cstdlib>

#include "app/media/cudacodec/cudacodec.hpp"
#include "app/media/paths.hpp"
#include "core/text/filter_text.hpp"
#include "tests/media/media_test.hpp"

namespace filterdeck::test {
namespace {

namespace fs = std::filesystem;

constexpr int frames_compared = 2;

class FieldFiles : public MediaTest {
protected:
    void SetUp() override {
        const char* shared = std::getenv("FILTERDECK_SHARED");
        const fs::path media = fs::path(shared ? shared : FILTERDECK_SHARED_DEFAULT) / "media";
        if (!fs::is_directory(media)) GTEST_SKIP() << "there is no folder " << media;
        files = files_of(media);
        MediaTest::SetUp();
    }

    std::vector<fs::path> files;
};

/// What makes FFmpeg show a file as a player does: it neither deinterlaces nor guesses a matrix by itself.
std::string player_filters(const Frame& frame, const std::string& stream) {
    const bool untagged = stream.find("yuv") != std::string::npos && stream.find("unknown") != std::string::npos;
    const bool large = frame.size.width >= 1280 || frame.size.height > 576;
    return fmt::format(
        "-vf "
        "bwdif=mode=send_frame:deint=interlaced,scale=in_color_matrix={}:flags=neighbor+accurate_rnd+full_chroma_int,"
        "format=rgba,scale={}:{}:flags=bilinear",
        !untagged ? "auto"
        : large   ? "bt709"
                  : "bt601",
        frame.upright_size().width, frame.upright_size().height);
}

TEST_P(FieldFiles, LookAsFfmpegDecodesThem) {
    for (const fs::path& file : files) {
        SCOPED_TRACE(file.filename());
        const auto source = open(file);
        const Frame first = source->read().value();
        source->seek({});
        const std::vector<Shown> shown = play(*source, frames_compared);
        // FFmpeg does not tone-map, so the samples of HDR are compared as if they were SDR.
        Frame plain = first;
        plain.color.transfer = Transfer::sdr;
        const bool hdr = first.color.transfer != Transfer::sdr;

        const std::string options = player_filters(first, probe(file, "stream=pix_fmt,color_space", "v:0"));
        const bool vp9_alpha = first.format == PixelFormat::yuva420p;
        const std::vector<HostImage> expected =
            frames_of(file, fmt::format("{} -frames:v {}", options, hdr ? 1 : frames_compared),
                      vp9_alpha ? "-c:v libvpx-vp9" : "");
        ASSERT_EQ(expected.size(), hdr ? 1 : shown.size());
        for (std::size_t index = 0; index < expected.size(); ++index) {
            // Resizing for non-square pixels is a matter of method, and FFmpeg stretches the chroma of odd sizes.
            const double least = first.shown.width > 0 ? 32 : first.size.width % 2 != 0 ? 38 : 45;
            EXPECT_GE(psnr(hdr ? show(plain) : shown[index].picture, expected[index]), least) << "frame " << index;
        }
    }
}

TEST_P(FieldFiles, ExportWithTheirSound) {
    constexpr long frames = 6;
    for (const fs::path& file : files) {
        SCOPED_TRACE(file.filename());
        const ExportResult result =
            render(file, "out.mp4", {.chain = {parse_filter("resize:width=64:method=nearest")}, .frames = frames});
        EXPECT_EQ(result.damage, "");
        const std::string streams = probe("out.mp4", "stream=codec_type,nb_frames");
        EXPECT_THAT(streams, testing::StartsWith(fmt::format("video,{}", result.progress.frames)));
        EXPECT_EQ(streams.find("audio") != std::string::npos, open_sound(file) != nullptr);
    }
}

TEST_P(FieldFiles, CudacodecGivesWhatSoftwareDoesOrRefuses) {
    if (!backend().is_gpu() || !error_of(require_cudacodec).empty()) GTEST_SKIP() << "there is no cudacodec here";
    for (const fs::path& file : files) {
        SCOPED_TRACE(file.filename());
        const std::string refusal = error_of([&] {
            const auto source = open(file, DecoderChoice::cudacodec);
            EXPECT_GT(expect_same_frames(*source, *open(file, DecoderChoice::software), 40), 0);
        });
        if (refusal.empty()) continue;
        EXPECT_THAT(refusal, testing::StartsWith("cudacodec cannot decode"));
        fmt::print("{}\n", refusal);
    }
}

FILTERDECK_ON_BOTH_BACKENDS(FieldFiles);

}  // namespace
}  // namespace filterdeck::test
