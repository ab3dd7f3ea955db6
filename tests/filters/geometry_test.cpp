#include "tests/filters/filter_test.hpp"

namespace filterdeck::test {
namespace {

class Geometry : public FilterTest {};

const Rows six = {{1, 2, 3}, {4, 5, 6}};
const Rows nine = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};

TEST_P(Geometry, RotateTurnsAnticlockwise) {
    EXPECT_EQ(rows_after("rotate", six), (Rows{{3, 6}, {2, 5}, {1, 4}}));
    EXPECT_EQ(rows_after("rotate:angle=180", six), (Rows{{6, 5, 4}, {3, 2, 1}}));
    EXPECT_EQ(rows_after("rotate:angle=270", six), (Rows{{4, 1}, {5, 2}, {6, 3}}));
    EXPECT_EQ(rows_after("rotate:angle=-90", six), (Rows{{4, 1}, {5, 2}, {6, 3}}));
}

TEST_P(Geometry, FlipAndCrop) {
    EXPECT_EQ(rows_after("flip", six), (Rows{{3, 2, 1}, {6, 5, 4}}));
    EXPECT_EQ(rows_after("flip:direction=vertical", six), (Rows{{4, 5, 6}, {1, 2, 3}}));
    EXPECT_EQ(rows_after("crop:x=1:y=1", nine), (Rows{{5, 6}, {8, 9}}));
    EXPECT_EQ(rows_after("crop:x=1:width=99:height=1", nine), (Rows{{2, 3}}));
}

TEST_P(Geometry, AFrameIsUprightBeforeItsFilters) {
    Frame frame = grays({{10, 30}, {20, 40}, {50, 70}}).frame();
    frame.orientation = {.transpose = true};
    frame.shown = {3, 1};
    EXPECT_EQ(channel_of(filtered(frame, chain_of({"invert:region=2,0,1,1"}))), (Rows{{20, 30, 195}}));
}

TEST_P(Geometry, ResizeKeepsProportionsUnlessToldBothSides) {
    const auto size = [&](const std::string& text) { return filtered(flat({40, 30}, {0, 0, 0, 255}), {text}).size; };
    EXPECT_EQ(size("resize:width=10"), (Size{10, 8}));
    EXPECT_EQ(size("resize:height=60"), (Size{80, 60}));
    EXPECT_EQ(size("resize:width=7:height=50"), (Size{7, 50}));
    EXPECT_EQ(size("resize:scale=0.001"), (Size{1, 1}));
}

TEST_P(Geometry, ResizeChoosesAMethodForEachAxis) {
    EXPECT_EQ(rows_after("resize:width=1", {{0, 0, 90}}), (Rows{{30}}));
    EXPECT_EQ(rows_after("resize:width=4:height=1", {{0, 80}}), (Rows{{0, 20, 60, 80}}));
    EXPECT_EQ(rows_after("resize:width=4:height=1", {{0, 0}, {0, 0}, {0, 240}}), (Rows{{0, 20, 60, 80}}));
    EXPECT_EQ(rows_after("resize:width=2:height=1:method=nearest", {{1, 2, 3, 4}}), (Rows{{2, 4}}));
    EXPECT_EQ(rows_after("resize:width=1:method=linear", {{0, 0, 90}}), (Rows{{0}}));
    EXPECT_EQ(rows_after("resize:width=4:height=1:method=area", {{0, 80}}), (Rows{{0, 0, 80, 80}}));
    EXPECT_EQ(rows_after("resize:width=4:height=1:method=cubic", {{100, 176}}), (Rows{{92, 117, 159, 184}}));
}

TEST_P(Geometry, WarpTurnsAnticlockwiseAndZoomsAboutTheCenter) {
    EXPECT_EQ(rows_after("warp:angle=90", nine), (Rows{{3, 6, 9}, {2, 5, 8}, {1, 4, 7}}));
    EXPECT_EQ(rows_after("warp:zoom=2", {{0, 40, 80, 120, 160}}), (Rows{{40, 60, 80, 100, 120}}));
}

TEST_P(Geometry, AWarpMatrixMapsSourceToResult) {
    EXPECT_EQ(rows_after("warp:matrix=1,0,1,0,1,0", six), (Rows{{0, 1, 2}, {0, 4, 5}}));
    EXPECT_EQ(rows_after("warp:matrix=[-2 0 -2; 0 -2 0; 0 0 -2]:border=wrap", six), (Rows{{3, 1, 2}, {6, 4, 5}}));
}

TEST_P(Geometry, WarpCornersPlaceThePicture) {
    EXPECT_EQ(rows_after("warp:corners=3,0,0,0,0,2,3,2", six), (Rows{{3, 2, 1}, {6, 5, 4}}));
    const Rows trapezium = rows_after("warp:corners=2,0,4,0,6,2,0,2:method=nearest", Rows(2, std::vector(6, 9)));
    EXPECT_EQ(trapezium[0][0] + trapezium[0][5], 0);
    EXPECT_EQ(trapezium[0][2] + trapezium[0][3] + trapezium[1][1] + trapezium[1][4], 36);
}

TEST_P(Geometry, WarpLeavesBlackCornersUnlessTransparent) {
    const HostImage white = flat({16, 16}, {255, 255, 255, 255});
    EXPECT_EQ(filtered(white, {"warp:angle=45", "composite:background=red"}).at(0, 0), (Bytes{0, 0, 0, 255}));
    const HostImage over_red = filtered(white, {"warp:angle=45:transparent=true", "composite:background=red"});
    EXPECT_EQ(over_red.at(0, 0), (Bytes{255, 0, 0, 255}));
    EXPECT_EQ(over_red.at(8, 8), (Bytes{255, 255, 255, 255}));
    EXPECT_EQ(channel_of(over_red), Rows(16, std::vector(16, 255)));
}

FILTERDECK_ON_BOTH_BACKENDS(Geometry);

}  // namespace
}  // namespace filterdeck::test
