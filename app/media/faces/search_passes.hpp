#pragma once

#include <vector>

#include "core/faces/face_finder.hpp"

// The net knows upright faces of about 10 to 300 pixels, and its memory grows with its picture. So a search is made of
// passes over tiles, at several scales and turns, which threads can share.
namespace filterdeck {

/// A part of a picture, shrunk and then turned.
struct SearchPass {
    Rect area{};
    int shrink = 1;
    Orient turn{};

    Size shrunk() const { return {(area.width + shrink / 2) / shrink, (area.height + shrink / 2) / shrink}; }
    bool upright() const { return !turn.transpose && !turn.flip_y; }

    /// Where a box of this pass lies in the whole picture.
    FaceBox in_picture(const FaceBox& box) const;
};

struct ScoredFace {
    FaceBox box{};
    float score = 0;  ///< From 0 to 1.
};

std::vector<SearchPass> passes_for(const FaceFinder::Request& request);

/// One face for each that several passes have found. Where they disagree, it holds every likely box.
std::vector<ScoredFace> merged_faces(std::vector<ScoredFace> faces);

}  // namespace filterdeck
