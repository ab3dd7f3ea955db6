#include "core/filters/convolve.hpp"
#include "core/kernels/built_in.hpp"
#include "core/kernels/generators.hpp"
#include "core/kernels/transforms.hpp"
#include "tests/unit/helpers.hpp"

namespace filterdeck::test {
namespace {

TEST(KernelTools, TransformsMoveTheWeights) {
    const Kernel kernel{3, 2, {1, 2, 3, 4, 5, 6}};
    EXPECT_EQ(transposed(kernel), (Kernel{2, 3, {1, 4, 2, 5, 3, 6}}));
    EXPECT_EQ(rotated(kernel), (Kernel{2, 3, {3, 6, 2, 5, 1, 4}}));
    EXPECT_EQ(flipped_horizontally(kernel), (Kernel{3, 2, {3, 2, 1, 6, 5, 4}}));
    EXPECT_EQ(flipped_vertically(kernel), (Kernel{3, 2, {4, 5, 6, 1, 2, 3}}));
    EXPECT_EQ(resized(kernel, {2, 3}), (Kernel{2, 3, {1, 2, 4, 5, 0, 0}}));
    EXPECT_EQ(resized(kernel, {0, 1}), (Kernel{1, 1, {5}}));
}

TEST(KernelTools, GeneratorsKeepBrightnessAndTheLimit) {
    for (const double size : {0.0, 0.3, 1.0, 2.5, 7.0, 500.0}) {
        for (const Kernel& blur : {gaussian_kernel(size), disc_kernel(size), motion_kernel(size, 30)}) {
            EXPECT_NEAR(weight_sum(blur), 1, 1e-6) << size;
            EXPECT_LE(std::max(blur.width, blur.height), max_kernel_side);
        }
        EXPECT_EQ(weight_sum(difference_of_gaussians_kernel(size, 1.6 * size)), 0) << size;
    }
}

TEST(KernelTools, GeneratorsHaveTheirShapes) {
    EXPECT_EQ(gaussian_taps(1.1).size(), 9);
    EXPECT_NEAR(gaussian_taps(1)[3], 0.39905, 1e-5);
    EXPECT_EQ(motion_kernel(5, 0), (Kernel{5, 1, std::vector(5, 0.2F)}));
    EXPECT_EQ(motion_kernel(5, 90), transposed(motion_kernel(5, 0)));
    EXPECT_GT(motion_kernel(7, 45).at(5, 1), 0);
    EXPECT_EQ(motion_kernel(7, 45).at(5, 5), 0);
    const Kernel disc = disc_kernel(3.5);
    EXPECT_EQ(disc.at(0, 0), 0);
    EXPECT_EQ(disc.at(0, 3), disc.at(3, 3));
}

TEST(KernelTools, FrequencyResponseHasAFlatPictureInTheMiddle) {
    const std::vector<float> gains = frequency_response({3, 1, {0.25F, 0.5F, 0.25F}}, 4);
    ASSERT_EQ(gains.size(), 16);
    const float across[] = {0, 0.5F, 1, 0.5F};
    for (int index = 0; index < 16; ++index) EXPECT_NEAR(gains[index], across[index % 4], 1e-6);
}

TEST(KernelTools, BuiltInsHaveTheirUsualWeights) {
    EXPECT_EQ(*find_built_in_kernel("sobel-x"), (Kernel{3, 3, {-1, 0, 1, -2, 0, 2, -1, 0, 1}}));
    EXPECT_EQ(*find_built_in_kernel("sobel-y"), transposed(*find_built_in_kernel("sobel-x")));
    EXPECT_EQ(*find_built_in_kernel("laplacian4"), (Kernel{3, 3, {0, 1, 0, 1, -4, 1, 0, 1, 0}}));
    EXPECT_EQ(find_built_in_kernel("none"), nullptr);
}

}  // namespace
}  // namespace filterdeck::test
