#include "app/media/faces/yunet.hpp"

#include <array>
#include <opencv2/imgproc.hpp>

#include "app/media/faces/planar_convolution.hpp"

namespace filterdeck {
namespace {

constexpr std::array strides = {8, 16, 32};
constexpr std::size_t most_nets = 5;
constexpr double overlap_of_a_double = 0.3;

/// For each stride in turn: whether a cell holds a face, whether it holds anything, and the box.
const std::vector<std::string>& output_names() {
    static const std::vector<std::string> names = {"cls_8",   "obj_8",  "bbox_8", "cls_16", "obj_16",
                                                   "bbox_16", "cls_32", "obj_32", "bbox_32"};
    return names;
}

std::vector<ScoredFace> decoded(const std::vector<cv::Mat>& outputs, cv::Size size, float least_score) {
    std::vector<ScoredFace> faces;
    for (std::size_t level = 0; level < strides.size(); ++level) {
        const int stride = strides[level];
        const int columns = size.width / stride;
        const int cells = columns * (size.height / stride);
        CV_Assert(static_cast<int>(outputs[3 * level + 2].total()) == 4 * cells);
        const auto* is_face = outputs[3 * level].ptr<float>();
        const auto* is_object = outputs[3 * level + 1].ptr<float>();
        for (int cell = 0; cell < cells; ++cell) {
            const float squared_score = is_face[cell] * is_object[cell];
            if (squared_score < least_score * least_score) continue;
            const float* box = outputs[3 * level + 2].ptr<float>() + 4 * cell;
            const auto [row, column] = std::div(cell, columns);
            const double x = (1.0 * column + box[0]) * stride;
            const double y = (1.0 * row + box[1]) * stride;
            faces.push_back(
                {FaceBox{x, y, x, y}.grown(std::exp(box[2]) * stride / 2.0, std::exp(box[3]) * stride / 2.0),
                 std::sqrt(squared_score)});
        }
    }
    return faces;
}

/// Neighbouring cells report the same face; the best of them stands for it.
std::vector<ScoredFace> without_doubles(std::vector<ScoredFace> faces) {
    std::ranges::sort(faces, std::greater{}, &ScoredFace::score);
    std::vector<ScoredFace> kept;
    for (const ScoredFace& face : faces) {
        const auto doubles = [&](const ScoredFace& better) {
            return overlap(better.box, face.box) > overlap_of_a_double;
        };
        if (std::ranges::none_of(kept, doubles)) kept.push_back(face);
    }
    return kept;
}

}  // namespace

std::vector<ScoredFace> Yunet::detect(const Frame& picture, const SearchPass& pass, float least_score) {
    const cv::Mat view = view_for(picture, pass);
    SizedNet& sized = net_for({round_up(view.cols, strides.back()), round_up(view.rows, strides.back())});
    cv::split(view, channels_);
    for (int channel = 0; channel < 3; ++channel) {
        cv::Mat plane(sized.size, CV_32F, sized.blob.ptr<float>(0, channel));
        plane.colRange(view.cols, plane.cols).setTo(0);
        plane.rowRange(view.rows, plane.rows).setTo(0);
        channels_[channel].convertTo(plane(cv::Rect({}, view.size())), CV_32F);
    }
    std::vector<cv::Mat> outputs;
    sized.net.setInput(sized.blob);
    sized.net.forward(outputs, output_names());

    std::vector<ScoredFace> faces = without_doubles(decoded(outputs, sized.size, least_score));
    for (ScoredFace& face : faces) face.box = pass.in_picture(face.box);
    return faces;
}

Yunet::SizedNet& Yunet::net_for(cv::Size size) {
    auto net = std::ranges::find(nets_, size, &SizedNet::size);
    if (net == nets_.end()) {
        use_planar_convolutions();
        if (nets_.size() < most_nets)
            nets_.push_back({size, cv::dnn::readNetFromONNX(model_->data(), model_->size()), {}});
        net = std::prev(nets_.end());
        net->size = size;
        net->blob.create({1, 3, size.height, size.width}, CV_32F);
    }
    nets_.splice(nets_.begin(), nets_, net);
    return *net;
}

cv::Mat Yunet::view_for(const Frame& picture, const SearchPass& pass) {
    const cv::Mat whole(picture.size.height, picture.size.width, CV_8UC3, picture.planes[0].data,
                        picture.planes[0].pitch);
    cv::Mat view = whole(cv::Rect(pass.area.x, pass.area.y, pass.area.width, pass.area.height));
    if (pass.shrink > 1) {
        // A whole factor takes the fast path, which a size would miss.
        cv::resize(view, shrunk_, {}, 1.0 / pass.shrink, 1.0 / pass.shrink, cv::INTER_AREA);
        view = shrunk_;
    }
    if (pass.turn.transpose) {
        cv::transpose(view, turned_);
        view = turned_;
    }
    if (pass.turn.flip_x || pass.turn.flip_y) {
        cv::flip(view, turned_, !pass.turn.flip_y ? 1 : pass.turn.flip_x ? -1 : 0);
        view = turned_;
    }
    return view;
}

}  // namespace filterdeck
