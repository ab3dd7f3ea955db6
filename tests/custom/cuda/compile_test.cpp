#include "gpu/custom/nvrtc.hpp"
#include "tests/unit/helpers.hpp"

namespace filterdeck::test {
namespace {

/// Needs no GPU.
class Compiling : public testing::Test {
protected:
    void SetUp() override {
        try {
            gpu::require_nvrtc();
        } catch (const Error& error) {
            GTEST_SKIP() << error.what();
        }
    }

    static std::string compiled(const std::string& text, int capability = 90, int pixel_bytes = 4) {
        return gpu::compile_module(*parse_code("mine.cu", text), capability, pixel_bytes);
    }

    const std::string head = "__device__ float3 filter(Sampler source, int x, int y, float time) {\n";
    const std::string plain = head + "return source(x, y);\n}";
};

TEST_F(Compiling, EveryExample) {
    EXPECT_EQ(example_names().size(), 5);
    for (const std::string_view name : example_names())
        EXPECT_THAT(compiled(load_code(std::string(name)).code->text), testing::StartsWith("\177ELF")) << name;
}

TEST_F(Compiling, ForEveryLayoutAndCard) {
    EXPECT_THAT(compiled(plain, 75, 1), testing::StartsWith("\177ELF"));
    EXPECT_THAT(compiled(plain, 86, 3), testing::StartsWith("\177ELF"));
    EXPECT_THAT(compiled(plain, 990), HasSubstr(".target sm_75"));
}

TEST_F(Compiling, FaultsHaveTheUsersOwnLines) {
    const std::pair<std::string, std::string> cases[] = {
        {"\ufeff// Mine\r\n\r\n" + head + "return sauce(x, y);\r\n}", "mine.cu:4: identifier \"sauce\" is undefined"},
        {head + "float3 c = source(x, y);\nreturn c + source.rgba(x, y);\n}", "mine.cu:3: no operator \"+\""},
        {head + "if (x) {\nreturn source(x, y);\n}\n", "mine.cu:4: expected a \"}\""},
        {"\n#include <opencv2/core.hpp>\n" + plain, "mine.cu:2: "},
        {"__device__ float3 absent();\n" + head + "return absent();\n}", "absent"},
        {"\nfloat3 filter(Sampler& source, int& x, int* y) { return {}; }", "mine.cu:2: "},
    };
    for (const auto& one : cases) EXPECT_THAT(refusal([&] { compiled(one.first); }), HasSubstr(one.second));
}

TEST_F(Compiling, HabitsFromOtherCudaCodeDoNoHarm) {
    EXPECT_THAT(
        compiled("#include <cuda_runtime.h>\n#include <cmath>\n#include <stdint.h>\n"
                 "#define rows_per_thread 9\n#define M_PI 3.14f\n"
                 "__device__ float3 operator+(float3 a, float3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }\n"
                 "__device__ float clamp(float v, float a, float b) { return fminf(fmaxf(v, a), b); }\n"
                 "__constant__ float table[2] = {1, 2};  // caf\xe9\n"
                 "float3 filter(const Sampler& source, float x, float y, double gain = 1, bool on = true) {\n"
                 "    const uint8_t length = min(max(int(x), 1), 3);\n"
                 "    const float3 sum = source(x, y) + abs(-source(length, 2U, Border::wrap));\n"
                 "    return on ? sum * gain * clamp(x, 0.0f, 1.0f) * table[length & 1] : max(sum, 0.5);\n"
                 "}  // The end, with no line break"),
        testing::StartsWith("\177ELF"));
}

}  // namespace
}  // namespace filterdeck::test
