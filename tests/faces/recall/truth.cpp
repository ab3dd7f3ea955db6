#include "tests/faces/recall/truth.hpp"

#include <filesystem>
#include <fstream>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "app/media/faces/yunet.hpp"
#include "app/media/faces/yunet_finder.hpp"
#include "app/media/input.hpp"
#include "core/pipeline/pipeline.hpp"

namespace filterdeck::recall {
namespace {

constexpr float true_score = 0.6F;
constexpr float true_turned_score = 0.85F;
constexpr int least_searched_side = 64;

struct Found {
    FaceBox box;
    float score;
    int step;
};

std::vector<TrueFace> faces_at_all_scales(Yunet& net, const cv::Mat& picture) {
    std::vector<Found> found;
    cv::Mat scaled;
    for (int step = 0;; ++step) {
        const double scale = 2 / std::pow(std::numbers::sqrt2, step);
        if (std::min(picture.cols, picture.rows) * scale < least_searched_side) break;
        cv::resize(picture, scaled, {}, scale, scale, scale > 1 ? cv::INTER_CUBIC : cv::INTER_AREA);
        Frame frame{.format = PixelFormat::bgr, .size = {scaled.cols, scaled.rows}};
        frame.planes[0] = {scaled.data, static_cast<int>(scaled.step)};
        for (const SearchPass& pass : passes_for({.picture = frame, .thorough = true})) {
            if (pass.shrink > 1 || pass.turn.flip_x) continue;
            for (const ScoredFace& face : net.detect(frame, pass, pass.upright() ? true_score : true_turned_score)) {
                found.push_back({face.box.rescaled(frame.size, {picture.cols, picture.rows}), face.score, step});
            }
        }
    }
    // Of the boxes of one face, and the parts of it that tiles have cut off, the best is taken as true.
    std::ranges::sort(found, std::greater{}, &Found::score);
    std::vector<TrueFace> faces;
    std::vector<int> steps;
    for (const Found& face : found) {
        const auto same = std::ranges::find_if(faces, [&](const TrueFace& known) {
            return common(known.box, face.box).area() > 0.5 * std::min(known.box.area(), face.box.area());
        });
        if (same == faces.end()) {
            faces.push_back({face.box, false});
            steps.push_back(face.step);
        } else if (face.step != steps[same - faces.begin()]) {
            same->confirmed = true;
        }
    }
    return faces;
}

/// A face's width, where its middle starts, and how far it goes in each frame.
struct Path {
    double width, x, y, dx, dy;
    double angle = 0;
};

constexpr Path crowd[] = {
    {16, 100, 80, 1, 0},     {20, 260, 80, 1, 1},        {24, 640, 90, 2, 0},      {32, 1240, 80, 3, 1},
    {48, 560, 520, 8, 1},    {64, 1500, 220, -4, 0, 30}, {96, 150, 400, 0, 0, 90}, {96, 1760, 560, 12, 0},
    {128, -130, 900, 16, 0}, {200, 1350, 800, 0, 14},    {48, 300, 250, 30, 0},
};
constexpr Path close_up[] = {{900, 900, 520, 3, 0}, {40, 1800, 200, 0, 2}};

/// Gives the face's box.
FaceBox paste(const cv::Mat& portrait, const FaceBox& face, const Path& path, double frame, cv::Mat& picture) {
    const double scale = path.width / face.width();
    const cv::Point2d middle(path.x + path.dx * frame, path.y + path.dy * frame);
    const cv::Mat small = [&] {
        cv::Mat resized;
        cv::resize(portrait, resized, {}, std::min(scale, 1.0), std::min(scale, 1.0), cv::INTER_AREA);
        return resized;
    }();
    const FaceBox box = face.rescaled({portrait.cols, portrait.rows}, {small.cols, small.rows});
    const Rect head =
        intersect(box.grown(0.4 * box.width(), 0.35 * box.height()).pixels(), {0, 0, small.cols, small.rows});
    const cv::Point2d center(box.center_x() - head.x, box.center_y() - head.y);
    cv::Mat map = cv::getRotationMatrix2D(center, path.angle, std::max(scale, 1.0));
    map.at<double>(0, 2) += middle.x - center.x;
    map.at<double>(1, 2) += middle.y - center.y;
    cv::warpAffine(small(cv::Rect(head.x, head.y, head.width, head.height)), picture, map, picture.size(),
                   cv::INTER_LINEAR, cv::BORDER_TRANSPARENT);
    const double across = face.width() * scale / 2;
    const double down = face.height() * scale / 2;
    const FaceBox point{middle.x, middle.y, middle.x, middle.y};
    return path.angle == 90 ? point.grown(down, across) : point.grown(across, down);
}

}  // namespace

std::vector<cv::Mat> read_frames(Backend& backend, const std::string& path, long most) {
    const std::unique_ptr<Source> source = open_source(path, backend);
    Pipeline pipeline(backend, nullptr, 1);
    std::vector<cv::Mat> frames;
    for (std::optional<Frame> frame; std::ssize(frames) < most && (frame = source->read());) {
        pipeline.submit(*frame, {}, {.packing = Packing{.format = PixelFormat::bgr}});
        const Frame bgr = pipeline.collect().packed;
        frames.push_back(
            cv::Mat(bgr.size.height, bgr.size.width, CV_8UC3, bgr.planes[0].data, bgr.planes[0].pitch).clone());
    }
    return frames;
}

Truth search_slowly(Backend& backend, const std::string& path, long frames, int step) {
    const std::string model = load_model(yunet_model());
    const std::vector<cv::Mat> pictures = read_frames(backend, path, frames);
    Truth truth{std::filesystem::path(path).filename(), path, std::vector<std::vector<TrueFace>>(pictures.size()),
                step};
    const auto search = [&](const cv::Range& range) {
        Yunet net(model);
        for (int index = range.start; index < range.end; ++index)
            truth.faces[index * step] = faces_at_all_scales(net, pictures[index * step]);
    };
    cv::parallel_for_({0, divide_up(static_cast<int>(pictures.size()), step)}, search, cv::getNumThreads());
    return truth;
}

Truth paste_faces(const cv::Mat& portrait, const FaceBox& face, const cv::Mat& backdrop, const std::string& path,
                  long frames) {
    Truth truth{"pasted faces", path};
    std::ofstream file(path, std::ios::binary);
    file << "YUV4MPEG2 W1920 H1080 F30:1 Ip A1:1 C420jpeg\n";
    const long cut = frames * 2 / 3;
    for (long frame = 0; frame < frames; ++frame) {
        cv::Mat picture;
        cv::resize(backdrop, picture, {1920, 1080});
        std::vector<TrueFace>& faces = truth.faces.emplace_back();
        for (const Path& way : frame < cut ? std::span<const Path>(crowd) : close_up) {
            faces.push_back(
                {paste(portrait, face, way, static_cast<double>(frame < cut ? frame : frame - cut), picture)});
        }
        cv::cvtColor(picture, picture, cv::COLOR_BGR2YUV_I420);
        file << "FRAME\n";
        file.write(picture.ptr<char>(), static_cast<std::streamsize>(picture.total()));
    }
    if (!file.flush()) throw Error("cannot write " + path);
    return truth;
}

}  // namespace filterdeck::recall
