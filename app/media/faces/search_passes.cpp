#include "app/media/faces/search_passes.hpp"

#include <array>

namespace filterdeck {
namespace {

constexpr int greatest_tile_side = 704;
constexpr int scale_step = 3;

/// A face that is too large to lie whole in one of two tiles is large enough for the next scale.
constexpr int tile_overlap = 64;

/// The last scale is the first at which a face that fills the picture is no larger than this.
constexpr int greatest_face = 200;

constexpr Orient mirrored{.flip_x = true};
constexpr std::array<Orient, 3> other_ways_up = {
    {{.transpose = true}, {.flip_y = true}, {.transpose = true, .flip_y = true}}};

constexpr double overlap_of_the_same = 0.35;
constexpr double share_within_the_same = 0.7;
constexpr double greatest_area_ratio = 5;
constexpr float share_of_score_to_count = 0.8F;

/// Equal tiles along one side, so that one net serves them all.
struct Tiling {
    int side;
    int count;
    int length;

    Tiling(int picture_side, int shrink)
        : side(picture_side),
          count(std::max(divide_up(side / shrink - tile_overlap, greatest_tile_side - tile_overlap), 1)),
          length(divide_up(side + (count - 1) * tile_overlap * shrink, count)) {}
    int start(int tile) const { return count > 1 ? (side - length) * tile / (count - 1) : 0; }
};

void add_tiles(std::vector<SearchPass>& passes, Size size, int shrink, Orient turn) {
    const Tiling across(size.width, shrink);
    const Tiling down(size.height, shrink);
    for (int row = 0; row < down.count; ++row) {
        for (int column = 0; column < across.count; ++column) {
            passes.push_back({{across.start(column), down.start(row), across.length, down.length}, shrink, turn});
        }
    }
}

bool are_the_same(const FaceBox& a, const FaceBox& b) {
    const auto [smaller, larger] = std::minmax({a.area(), b.area()});
    return overlap(a, b) > overlap_of_the_same ||
           (common(a, b).area() > share_within_the_same * smaller && larger < greatest_area_ratio * smaller);
}

}  // namespace

FaceBox SearchPass::in_picture(const FaceBox& box) const {
    const Size size = shrunk();
    return unoriented(box, turn, size).rescaled(size, area.size()).moved(area.x, area.y);
}

std::vector<SearchPass> passes_for(const FaceFinder::Request& request) {
    const Size size = request.picture.size;
    const auto [shorter, longer] = std::minmax(size.width, size.height);
    std::vector<SearchPass> passes;
    for (int shrink = 1; shrink == 1 || shorter * scale_step / shrink > greatest_face; shrink *= scale_step) {
        add_tiles(passes, size, shrink, {});
        if (request.thorough) add_tiles(passes, size, shrink, mirrored);
        // Faces that lie or hang are rare, so a video looks one other way in each frame, and tracks bridge the rest.
        if (shrink == 1 && longer > greatest_tile_side) continue;
        for (std::size_t way = 0; way < other_ways_up.size(); ++way) {
            if (request.thorough || way == request.number % other_ways_up.size()) {
                add_tiles(passes, size, shrink, other_ways_up[way]);
            }
        }
    }
    return passes;
}

std::vector<ScoredFace> merged_faces(std::vector<ScoredFace> faces) {
    std::ranges::sort(faces, std::greater{}, &ScoredFace::score);
    std::vector<ScoredFace> best;
    std::vector<ScoredFace> merged;
    for (const ScoredFace& face : faces) {
        const auto same =
            std::ranges::find_if(best, [&](const ScoredFace& better) { return are_the_same(better.box, face.box); });
        if (same == best.end()) {
            best.push_back(face);
            merged.push_back(face);
        } else if (face.score >= share_of_score_to_count * same->score) {
            FaceBox& box = merged[same - best.begin()].box;
            box = hull(box, face.box);
        }
    }
    return merged;
}

}  // namespace filterdeck
