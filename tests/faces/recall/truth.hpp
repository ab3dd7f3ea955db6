#pragma once

#include <opencv2/core.hpp>
#include <string>
#include <vector>

#include "core/backend.hpp"
#include "core/faces/face_box.hpp"

namespace filterdeck::recall {

struct TrueFace {
    FaceBox box{};
    bool confirmed = true;  ///< If not, the detector saw it at only one scale, as it does much that is no face.
};

/// A clip, and the faces in each of its frames.
struct Truth {
    std::string name{};
    std::string path{};
    std::vector<std::vector<TrueFace>> faces{};
    int step = 1;  ///< Only every so many frames are known.
};

/// The first upright frames of a file, as BGR.
std::vector<cv::Mat> read_frames(Backend& backend, const std::string& path, long most);

/// What the detector finds in every `step`th frame, with no tracking, at every scale from twice the size down in steps
/// of 1.4.
Truth search_slowly(Backend& backend, const std::string& path, long frames, int step);

/// Writes a 1080p clip to `path` in which `face` of `portrait` moves over `backdrop` at many sizes, through
/// the edges and a cut.
Truth paste_faces(const cv::Mat& portrait, const FaceBox& face, const cv::Mat& backdrop, const std::string& path,
                  long frames);

}  // namespace filterdeck::recall
