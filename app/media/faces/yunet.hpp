#pragma once

#include <list>
#include <opencv2/dnn/dnn.hpp>
#include <string>
#include <vector>

#include "app/media/faces/search_passes.hpp"

namespace filterdeck {

/// The YuNet face detector on OpenCV's dnn module. One thread uses it.
class Yunet {
public:
    /// `model` holds the ONNX file's bytes, and must outlive this.
    explicit Yunet(const std::string& model) : model_(&model) {}

    /// The faces in one pass over a `bgr` picture that score at least `least_score`, in the picture's pixels.
    std::vector<ScoredFace> detect(const Frame& picture, const SearchPass& pass, float least_score);

private:
    /// A net takes half as long to change its size as to run, so one is kept for each of the latest sizes.
    struct SizedNet {
        cv::Size size;
        cv::dnn::Net net;
        cv::Mat blob;
    };

    SizedNet& net_for(cv::Size size);
    cv::Mat view_for(const Frame& picture, const SearchPass& pass);

    const std::string* model_;
    std::list<SizedNet> nets_;  ///< The one last used is first.
    cv::Mat shrunk_;
    cv::Mat turned_;
    std::vector<cv::Mat> channels_;
};

}  // namespace filterdeck
