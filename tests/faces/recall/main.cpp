// Counts the faces that an export leaves uncovered, and times it. docs/hiding-faces.md has the method.
#include <fmt/core.h>

#include <cstring>
#include <filesystem>
#include <opencv2/core.hpp>

#include "app/media/export.hpp"
#include "app/media/faces/yunet_finder.hpp"
#include "app/media/library_logs.hpp"
#include "core/cpu/cpu_backend.hpp"
#include "core/text/filter_text.hpp"
#include "gpu/cuda_backend.hpp"
#include "tests/faces/missing_finder.hpp"
#include "tests/faces/recall/truth.hpp"

namespace filterdeck::recall {
namespace {

namespace fs = std::filesystem;

/// Of the part of a face's box that is in the picture. Its corners are not face.
constexpr double share_to_count_as_covered = 0.9;
constexpr long pasted_frames = 45;

struct Tally {
    // Of those seen at one scale, and of the confirmed ones.
    std::array<long, 2> faces{};
    std::array<long, 2> uncovered{};
    double face_area = 0;
    double filled_area = 0;

    void add(const cv::Mat& frame, const std::vector<TrueFace>& truth, std::size_t number) {
        cv::Mat filled;
        cv::inRange(frame, cv::Scalar(225, 0, 225), cv::Scalar(255, 30, 255), filled);
        filled_area += cv::countNonZero(filled);
        for (const auto& [face, confirmed] : truth) {
            const Rect seen = intersect(face.pixels(), {0, 0, filled.cols, filled.rows});
            if (seen.empty()) continue;
            const cv::Rect box(seen.x, seen.y, seen.width, seen.height);
            const double share = 1.0 * cv::countNonZero(filled(box)) / box.area();
            ++faces.at(confirmed);
            if (confirmed) face_area += box.area();
            if (share >= share_to_count_as_covered) continue;
            ++uncovered.at(confirmed);
            fmt::print(stderr, "  frame {}: {}x{} at {},{}{} is {:.0f}% covered\n", number, box.width, box.height,
                       box.x, box.y, confirmed ? "" : ", seen at one scale,", 100 * share);
        }
    }
};

struct Bench {
    Backend& backend;
    fs::path scratch;

    ExportResult render(const Truth& clip, const std::string& output, const std::string& filter,
                        const std::shared_ptr<FaceFinder>& finder = nullptr) const {
        return Export(backend, {.input = clip.path,
                                .output = scratch / output,
                                .chain = {parse_filter(filter)},
                                .frames = std::ssize(clip.faces),
                                .overwrite = true,
                                .face_finder = finder})
            .run();
    }

    /// Reads back what a real export has filled.
    void measure(const Truth& clip, std::string_view detector, const std::shared_ptr<FaceFinder>& finder) const {
        render(clip, "filled.y4m", "fill:color=#ff00ff:faces=true", finder);
        const std::vector<cv::Mat> frames = read_frames(backend, scratch / "filled.y4m", std::ssize(clip.faces));
        Tally tally;
        for (std::size_t index = 0; index < clip.faces.size(); index += clip.step)
            tally.add(frames.at(index), clip.faces[index], index);
        fmt::print("| {} | {} | {} of {} | {} of {} | {:.2f} |\n", clip.name, detector, tally.uncovered[1],
                   tally.faces[1], tally.uncovered[0], tally.faces[0], tally.filled_area / tally.face_area);
        std::fflush(stdout);
    }

    double rate(const Truth& clip, const std::string& filter) const {
        const ExportProgress done = render(clip, "timed.mp4", filter).progress;
        return static_cast<double>(done.frames) / done.seconds;
    }
};

void run(Backend& backend, const fs::path& media, const fs::path& scratch, long frames, int step) {
    fs::create_directories(scratch);
    const Bench bench{backend, scratch};
    std::vector<Truth> clips;
    for (const char* name :
         {"faces_crowd_1080p.mp4", "talking_head.mov", "talking_head_rot_mirrored.mp4", "still_faces_street.jpg"}) {
        clips.push_back(search_slowly(backend, media / name, frames, step));
    }
    const auto first_frame = [&](const fs::path& path) { return read_frames(backend, path, 1).at(0); };
    clips.push_back(paste_faces(first_frame(clips[1].path), clips[1].faces.at(0).at(0).box,
                                first_frame(media / "natural_1080p_h264_aac.mp4"), scratch / "pasted.y4m",
                                std::min(frames, pasted_frames)));

    fmt::print("{}\n\nfaces_crowd_1080p.mp4 to H.264: ", backend.description());
    fmt::print("{:.1f} frames a second with faces, ", bench.rate(clips[0], "box-blur:faces=true"));
    fmt::print("{:.1f} with a region\n\n", bench.rate(clips[0], "box-blur:region=25%,25%,50%,50%"));

    const std::shared_ptr<FaceFinder> finder = shared_face_finder();
    const auto missing = std::make_shared<test::MissingFinder>(finder, test::three_in_ten);
    fmt::print(
        "| Clip | Detector | Faces uncovered | Of those seen at one scale | Area over the faces' "
        "|\n|---|---|---|---|---|\n");
    for (const Truth& clip : clips) {
        bench.measure(clip, "as it is", finder);
        if (clip.faces.size() > 1) bench.measure(clip, "misses 3 in 10", missing);
    }
}

}  // namespace
}  // namespace filterdeck::recall

int main(int argc, char** argv) {
    using namespace filterdeck;
    if (argc < 4) {
        fmt::print(stderr, "usage: filterdeck-face-recall cuda|cpu MEDIA_FOLDER SCRATCH_FOLDER [FRAMES [STEP]]\n");
        return 2;
    }
    try {
        show_library_logs(false);
        const auto backend = std::strcmp(argv[1], "cpu") == 0 ? make_cpu_backend() : make_cuda_backend();
        recall::run(*backend, argv[2], argv[3], argc > 4 ? std::stol(argv[4]) : 1000,
                    argc > 5 ? std::stoi(argv[5]) : 3);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
