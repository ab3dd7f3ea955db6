#include "core/text/cube_file.hpp"

#include "tests/unit/helpers.hpp"

namespace filterdeck::test {
namespace {

Rgb look_up(std::string_view text, Rgb color) {
    const Lut lut = parse_cube(text);
    return quantize(LutView{lut.shape, lut.entries.data()}(color));
}

TEST(CubeFile, RedVariesFastestInACube) {
    const std::string_view red_and_blue_swapped =
        "LUT_3D_SIZE 2\n0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1";
    EXPECT_EQ(look_up(red_and_blue_swapped, {10, 100, 250}), (Rgb{250, 100, 10}));
}

TEST(CubeFile, ReadsCurvesAsProgramsAndPeopleWriteThem) {
    for (const std::string_view text :
         {"LUT_1D_SIZE 2\n0 0 1\n0.5 1 0\n",
          "\ufeff# mine\r\nTITLE \"Look #2, warm\"\r\n\r\nlut_1d_size 2\r\n0 0 1\r\n0.5 1 0\r\n\r\n",
          "LUT_1D_SIZE\t2\n  0.0\t0.0\t1.0 # black\n5e-1 1 0",
          "My look\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1 1 1\nLUT_1D_SIZE 2\n0,0,1\n0.5, 1, 0",
          "LUT_1D_SIZE 2\r0 0 1\r0,5 1,0 0,0", "LUT_1D_SIZE 2\nR G B\n0;0;1\n0,5;1;0\n;;",
          "LUT_1D_SIZE 2\nDOMAIN_MIN -1 -1 -1\n-0.5 -1 2\n0.5 1 0",
          "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\n0 0 1\n1 2 -1"}) {
        EXPECT_EQ(look_up(text, {100, 100, 100}), (Rgb{50, 100, 155})) << text;
    }
}

TEST(CubeFile, RefusesWithTheCauseAndTheLine) {
    const std::pair<std::string_view, std::string_view> cases[] = {
        {"hello", "not a .cube file"},
        {"0 0 0", "line 1: LUT_3D_SIZE or LUT_1D_SIZE must come before"},
        {"LUT_3D_SIZE 2\n0 0 0", "has 1 rows, but its size needs 8"},
        {"LUT_3D_SIZE 999", "from 2 to 129"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 1 1\n1 1 1", "line 4: the table has over 2 rows"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 1", "line 3: expected 3 numbers, found 2"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 nan 1", "line 3: 'nan'"},
        {"LUT_1D_SIZE 2\nLUT_3D_SIZE 2", "shaper"},
        {"LUT_1D_SIZE 2\nDOMAIN_MAX 0 0 0\n0 0 0\n1 1 1", "above DOMAIN_MIN"},
        {"LUT_1D_SIZE 2\nLUT_IN_VIDEO_RANGE\n0 0 0\n1 1 1", "not supported"},
    };
    for (const auto& refused : cases) {
        EXPECT_THAT(refusal<Error>([&] { parse_cube(refused.first); }), HasSubstr(refused.second));
    }
}

}  // namespace
}  // namespace filterdeck::test
