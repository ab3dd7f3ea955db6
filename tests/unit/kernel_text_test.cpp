#include "core/text/kernel_text.hpp"

#include "core/filters/convolve.hpp"
#include "core/text/filter_text.hpp"
#include "tests/unit/helpers.hpp"

namespace filterdeck::test {
namespace {

const Kernel two_rows{3, 2, {0.25F, 0.5F, -0.125F, 0, 0.125F, 0.25F}};

/// The weights that the filter applies, with the default divisor.
Kernel applied(const WrittenKernel& written) {
    Filter filter(find_filter_type("convolve"));
    set_kernel(filter, written);
    return convolution_of(filter).kernel;
}

std::string as_typed(std::string_view text) {
    try {
        const WrittenKernel written = parse_kernel(text);
        return format_kernel(written.kernel, KernelStyle::one_line, written.divisor);
    } catch (const UsageError& error) {
        return error.what();
    }
}

TEST(KernelText, ReadsEachWayOfWritingOneKernel) {
    for (const std::string_view text : {
             "2 4 -1\n0 1 2",
             "2 4 -1\r0 1 2\r",
             "\n\n  2   4  -1  \n\n  0  +1   2\n\n",
             "2 4 -1; 0 1 2;",
             "2,4,-1;0,1,2",
             "2, 4, -1,\n0, 1, 2,\n",
             "2;4;-1\n0;1;2\n;;\n",
             "2\t4\t-1\t\r\n0\t1\t2\t\r\n",
             "\t2\t4\t-1\n\t0\t1\t2",
             "\t2 4 -1\n0 1 2",
             "2 4 -1\t\n0\t1 2",
             ",,,\n,2,4,-1\n,0,1,2",
             "\ufeff\"2\",\"4\",\"-1\"\n\"0\",\"1\",\"2\"",
             "sep=;\n2;4;-1\n0;1;2",
             "a,b,c\n2,4,-1\n0,1,2",
             "c1\tc2\tc3\n2\t4\t-1\n0\t1\t2",
             "0,25;0,5;-0,125\n0;0,125;0,25",
             "0,25\t0,5\t-0,125\n0\t0,125\t0,25",
             "0,25 0,5 -0,125\n0 0,125 0,25",
             "\"0,25\",\"0,5\",\"-0,125\"\n0,\"0,125\",\"0,25\"",
             "[0,25 0,5 -0,125; 0 0,125 0,25]",
             "2,5E-01;5,0E-01;-1,25E-01\n0;1,25E-01;2,5E-01",
             "2\u00a04\u2009\u22121\n0 1 2",
             "| 2 | 4 | -1 |\n|---|---|---|\n| 0 | 1 | 2 |",
             "Edge kernel 3x2 (sigma = 1.5)\nTable 4\n\n2 4 -1\n0 1 2",
             "3x2 kernel\n=====\n2 4 -1\n0 1 2",
             "3\u00d72\n2 4 -1\n0 1 2",
             "Exported 2024-01-31 10:30,,\n2,4,-1\n0,1,2",
             "Noyau \u00e0 moi:\n2 4 -1\n0 1 2",
             "kernel: 2 4 -1\n0 1 2",
             "3 x 2 edge kernel\n2 4 -1\n0 1 2",
             "```csv\n2,4,-1\n0,1,2\n```\n",
             "2 4 -1 # top\n0 1 2 % bottom",
             "h =\n\n   2   4  -1\n   0   1   2\n",
             "1/4 1/2 -1/8\n0 1/8 1/4",
             "2 / 8, 4 / 8, -1 / 8; 0, 1 / 8, 2 / 8",
             "2 4 -1; 0 1 2 / 8",
             "2 4 -1   / 8\n0 1 2",
             "2 4 -1\n0 1 2\n/8",
             "1/8 * 2 4 -1; 0 1 2",
             "1.25e-01 *\n2 4 -1\n0 1 2",
             "3x2: 2,4,-1 0,1,2",
             "3x2+1+1:\n2,4,-1\n0,1,2",
             "[2 4 -1]\n[0 1 2]",
             "(2 4 -1; 0 1 2)",
             "((2, 4, -1), (0, 1, 2))",
             "[(2, 4, -1), (0, 1, 2)]",
             "[[[[2, 4, -1], [0, 1, 2]]]]",
             "[[ 2.  4.\n  -1.]\n [ 0.  1.\n   2.]]",
             "[2 4 -1\n 0 1 2] ./ 8",
             "(1/8) * [2 4 -1; 0 1 2]",
             "1/8 [2 4 -1; 0 1 2]",
             "1/8 \u00d7 [2 4 -1; 0 1 2]",
             "-[-2 -4 1; 0 -1 -2] / (2*4)",
             "[(1/4) (1/2) (-1/8); 0 (1/8) (1/4)]",
             "array([[2, 4, -1],\n       [0, 1, 2]], dtype=float32)",
             "import numpy as np\nk = np.array((\n\t[2, 4, -1],\n\t[0, 1, 2]), dtype=\"int\")",
             "k = (1 / 8.0) * np.array([[2, 4, -1], [0, 1, 2],], np.float32)",
             "np.array([[2, 4, -1], [0, 1, 2]]).astype('f4') / 8",
             "torch.tensor([[2., 4., -1.], [0., 1., 2.]])",
             "static const int k[2][3] = { 2, 4, -1, 0, 1, 2 };",
             "float k[] =\n{\n  2, 4, -1, // top\n  0, 1, 2 /* bottom */\n};",
             "var k = new double[,] { { 2, 4, -1 }, { 0, 1, 2 } };",
             "double[][] k = {{2, 4, -1}, {0, 1, 2}};",
             "cv::Mat k = (cv::Mat_<float>(2, 3) << 2, 4, -1, 0, 1, 2) / 8;",
             "Mat k = (Mat_<char>(2,3) <<  2, 4, -1,\n 0, 1, 2);",
             "\\frac{1}{8} \\begin{bmatrix} 2 & 4 & -1 \\\\ 0 & 1 & 2 \\end{bmatrix}",
         }) {
        SCOPED_TRACE(text);
        try {
            EXPECT_EQ(applied(parse_kernel(text)), two_rows) << as_typed(text);
        } catch (const UsageError& error) {
            ADD_FAILURE() << error.what();
        }
    }
}

TEST(KernelText, OneBareLineOfAnOddSquareIsASquare) {
    EXPECT_EQ(as_typed("1 2 3 4 5 6 7 8 9"), "[1 2 3; 4 5 6; 7 8 9]");
    EXPECT_EQ(as_typed("1,2,3 4,5,6 7,8,9"), "[1 2 3; 4 5 6; 7 8 9]");
    EXPECT_EQ(as_typed("[1 2 3 4 5 6 7 8 9]"), "[1 2 3 4 5 6 7 8 9]");
    EXPECT_EQ(as_typed("1 2 3 4"), "[1 2 3 4]");
    EXPECT_EQ(as_typed("1;2;3"), "[1 2 3]");
    EXPECT_EQ(as_typed("[1;2;3]"), "[1; 2; 3]");
    EXPECT_EQ(as_typed("1\n2\n3"), "[1; 2; 3]");
    EXPECT_EQ(as_typed("1,2\n3,4"), "[1 2; 3 4]");
    EXPECT_EQ(
        as_typed("0,1\n0,0"),
        "line 1: '0,1' may have a decimal comma or be two numbers; use a decimal point, or a space after the comma");
}

TEST(KernelText, KeepsWholeWeightsAndTheirFactor) {
    EXPECT_EQ(as_typed("1/9 * [1 1 1]"), "[1 1 1] / 9");
    EXPECT_EQ(as_typed("1 1 1/2"), "[1 1 0.5]");
    EXPECT_EQ(as_typed("np.ones((2,3),np.float32)/25"), "[1 1 1; 1 1 1] / 25");
    EXPECT_EQ(as_typed("Sobel-X"), "sobel-x");
}

TEST(KernelText, AWrittenFactorReplacesTheDefaultDivisor) {
    const auto divisor = [](std::string_view text) { return effective_divisor(parse_filter(text)); };
    EXPECT_EQ(divisor("convolve:kernel=[1 1 1]"), 3);
    EXPECT_EQ(divisor("convolve:kernel=[1 1 1]/16"), 16);
    EXPECT_EQ(divisor("convolve:kernel=[-1 0 1]/2"), 2);
    EXPECT_EQ(divisor("convolve:divisor=2:kernel=[1 2 1]/4"), 8);
    EXPECT_EQ(divisor("convolve:kernel=0.1 0.2 -0.3"), 1);
    EXPECT_EQ(divisor("convolve:kernel=0.333333 0.333333 0.333333 -1"), 1);
    EXPECT_EQ(parse_filter("convolve:kernel=[1 2 1]/4"), parse_filter("convolve:kernel=1 2 1"));
}

TEST(KernelText, RefusesWithTheCauseAndThePlace) {
    const std::pair<std::string, std::string_view> cases[] = {
        {" \n# nothing\n", "empty"},
        {"[]", "empty"},
        {"1 2\n3 1/0", "row 2, column 2: division by zero"},
        {"[1 2] / 0", "divided by zero"},
        {"0 * [1 2]", "is 0"},
        {"1,2,3\n4,,6", "row 2, column 2 is empty"},
        {"1\t\t-1\n2\t\t-2", "row 1, column 2 is empty"},
        {",1,\n1,4,1", "row 1, column 1 is empty"},
        {"O 1 0\n1 4 1", "row 1, column 1: 'O' is not a number"},
        {"O l O\n1 4 1", "row 1, column 1"},
        {"x 1 x\n1 4 1", "row 1, column 1"},
        {"one 2 1\n1 4 1", "'one'"},
        {"nan nan\n1 2", "'nan'"},
        {"1 2\n3 inf", "row 2, column 2: 'inf' is not a finite number"},
        {"1 1e99", "column 2: a weight is at most"},
        {"#N/A,2\n3,4", "'#N/A'"},
        {"1 2 50%", "'50%'"},
        {"1 2 50 %", "'%'"},
        {"1 - 2", "'-'"},
        {"1,(2),1", "column 2: (2) may be a spreadsheet's negative"},
        {"1 2-3", "'2-3'"},
        {"1 2 3\n4 5", "row 2 has 2 and row 1 has 3"},
        {"1 2\n3 4\nTotal 10", "row 3, column 1: 'Total'"},
        {"divisor = 16\n1 2\n3 4", "line 1: 'divisor'"},
        {"3x3: 1,2,1 2,4,2", "3 rows of 3, but there are 6 numbers"},
        {"int k[3][2] = {{1, 2, 3}, {4, 5, 6}};", "there are 2 rows of 3"},
        {"3x1+0+0: 1,2,3", "anchor"},
        {"[1 2; 3 4]'", "''' is not understood"},
        {"np.array([[1, 2]]).T", "'.T'"},
        {"np.eye(3)", "'np.eye'"},
        {"[1 2] + 1", "'+'"},
        {"[1 2] 3", "'3'"},
        {"[[1 2], 3]", "'3'"},
        {"[1 2", "not closed"},
        {"1 2]", "']'"},
        {"[[[1],[2]],[[3],[4]]]", "three dimensions"},
        {"1,2;3,4", "decimal comma"},
        {"500 1,000 500", "thousands"},
        {"0,0625,0,125", "'0,0625' needs a decimal point"},
        {"np.ones((99999, 99999))", "the limit is 63 x 63"},
        {"laplace", "did you mean 'laplacian'?"},
        {"blur.txt", "put @ before"},
        {std::string("1\0 \0", 4), "UTF-8"},
        {std::string(100, '(') + "[1]", "nested too deeply"},
        {std::string(max_text_bytes + 1, ' '), "1 MiB"},
    };
    for (const auto& refused : cases) {
        SCOPED_TRACE(refused.first.substr(0, 80));
        EXPECT_THAT(refusal([&] { parse_kernel(refused.first); }), HasSubstr(refused.second));
    }
}

TEST(KernelText, WritesEachStyle) {
    const Kernel kernel{2, 2, {1, -2, 0.5F, 4}};
    EXPECT_EQ(format_kernel(kernel, KernelStyle::plain, 8), "  1  -2\n0.5   4\n/ 8\n");
    EXPECT_EQ(format_kernel(kernel, KernelStyle::numpy, 8),
              "np.array([[  1,  -2],\n          [0.5,   4]], dtype=np.float32) / 8");
    EXPECT_EQ(format_kernel(kernel, KernelStyle::c),
              "const float kernel[2][2] = {\n    { 1.0f, -2.0f},\n    { 0.5f,  4.0f},\n};");
}

class SharedKernelText : public testing::Test {
protected:
    void SetUp() override {
        const char* given = std::getenv("FILTERDECK_SHARED");
        folder = std::filesystem::path(given ? given : FILTERDECK_SOURCE_DIR "/../shared") / "kernel-text";
        if (!std::filesystem::is_directory(folder)) GTEST_SKIP() << folder << " is missing";
    }
    std::filesystem::path folder;
};

TEST_F(SharedKernelText, EachFileGivesTheSameKernel) {
    const Kernel expected = WrittenKernel{{5, 3, {1, 2, 0, -1, 3, 0, 4, 8, 2, -2, -3, 1, 0, 0, 1}}, 16}.divided();
    for (const auto& file : std::filesystem::directory_iterator(folder / "same")) {
        EXPECT_EQ(convolution_of(parse_filter("convolve:kernel=@" + file.path().string())).kernel, expected) << file;
    }
}

TEST_F(SharedKernelText, EachBadFileIsRefusedByName) {
    for (const auto& file : std::filesystem::directory_iterator(folder / "refused")) {
        EXPECT_THAT(refusal([&] { load_kernel(file.path()); }), HasSubstr(file.path().string() + ": "));
    }
}

}  // namespace
}  // namespace filterdeck::test
