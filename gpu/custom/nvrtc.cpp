#include "gpu/custom/nvrtc.hpp"

#include <cuda_runtime_api.h>
#include <fmt/core.h>

#include <algorithm>

#include "core/assets.hpp"
#include "core/text/scan.hpp"
#include "gpu/custom/shared_library.hpp"

namespace filterdeck {

// Embedded by the build.
std::span<const Asset> custom_device_headers();
std::span<const Asset> custom_core_headers();

namespace gpu {
namespace {

/// Declared here, so that building needs no more of the toolkit than the other kernels do.
struct Nvrtc {
    struct Program;
    using Texts = const char* const*;
    using Sizer = int(Program*, std::size_t*);
    using Getter = int(Program*, char*);
    static constexpr int invalid_option = 5;
    static constexpr int faults_in_text = 6;

    SharedLibrary library{fmt::format("libnvrtc.so.{}", CUDART_VERSION / 1000),
                          "custom filters need NVRTC, which comes with the CUDA toolkit"};

    template <class Function, class... Values>
    int call(const char* name, Values... values) const {
        return library.function<Function>(name)(values...);
    }

    void check(int status) const {
        if (status == 0) return;
        throw Error(fmt::format("NVRTC failed: {}", library.function<const char*(int)>("nvrtcGetErrorString")(status)));
    }

    /// `what` is ProgramLog, CUBIN or PTX.
    std::string get(Program* program, const std::string& what) const {
        std::size_t size = 0;
        check(call<Sizer>(("nvrtcGet" + what + "Size").c_str(), program, &size));
        std::string bytes(size, '\0');
        check(call<Getter>(("nvrtcGet" + what).c_str(), program, bytes.data()));
        return bytes;
    }
};

const Nvrtc& nvrtc() {
    static const Nvrtc loaded;
    return loaded;
}

constexpr const char* integer_types =
    "#pragma once\n"
    "using uint8_t = unsigned char; using uint16_t = unsigned short; using uint32_t = unsigned;\n"
    "using int8_t = signed char; using int16_t = short; using int32_t = int;\n"
    "using uint64_t = unsigned long long; using int64_t = long long;\n"
    "namespace std { using ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t, ::int8_t, ::int16_t, ::int32_t, ::int64_t; }";

/// What people include out of habit, and NVRTC has built in.
constexpr const char* needless_headers[] = {"cuda_runtime.h", "cuda.h",        "device_launch_parameters.h",
                                            "vector_types.h", "helper_math.h", "math.h",
                                            "cmath",          "stdint.h",      "stdio.h",
                                            "cstdio",         "assert.h",      "cassert"};

/// The name that the user's lines have in the log.
constexpr std::string_view own_lines = "filter.cu";

struct DestroyProgram {
    void operator()(Nvrtc::Program* program) const {
        nvrtc().call<int(Nvrtc::Program**)>("nvrtcDestroyProgram", &program);
    }
};
using OwnedProgram = std::unique_ptr<Nvrtc::Program, DestroyProgram>;

OwnedProgram make_program(const std::string& source) {
    std::vector<std::pair<std::string, std::string>> headers = {{"cstdint", integer_types}};
    for (const char* name : needless_headers) headers.emplace_back(name, "");
    for (const Asset& it : custom_device_headers()) headers.emplace_back(fmt::format("{}.cuh", it.name), it.text);
    for (const Asset& it : custom_core_headers()) headers.emplace_back(fmt::format("core/{}.hpp", it.name), it.text);
    std::vector<const char*> names;
    std::vector<const char*> texts;
    for (const auto& [name, text] : headers) {
        names.push_back(name.c_str());
        texts.push_back(text.c_str());
    }
    Nvrtc::Program* program = nullptr;
    nvrtc().check(nvrtc().call<int(Nvrtc::Program**, const char*, const char*, int, Nvrtc::Texts, Nvrtc::Texts)>(
        "nvrtcCreateProgram", &program, source.c_str(), own_lines.data(), static_cast<int>(names.size()), texts.data(),
        names.data()));
    return OwnedProgram(program);
}

/// The arguments after the position, in the order of Custom::values.
std::string values_list(const Signature& signature) {
    std::string list = signature.takes_time ? ", arguments.seconds" : "";
    int count = 0;
    const auto next = [&count] { return fmt::format("arguments.values[{}]", count++); };
    for (const Declaration& declaration : signature.declarations) {
        list += declaration.type == ParameterType::color ? ", make_float3(" + next() : ", (" + next();
        for (int more = declaration.type == ParameterType::color ? 2 : 0; more > 0; --more) list += ", " + next();
        list += ')';
    }
    return list;
}

/// Reads lines such as `filter.cu(12): error: ...`. What goes wrong in our own headers goes wrong because of how the
/// user's function is declared or what it calls.
std::vector<Diagnostic> read_log(std::string_view log, const CustomCode& code) {
    const auto last_line = static_cast<int>(std::ranges::count(code.text, '\n')) + (code.text.ends_with('\n') ? 0 : 1);
    std::vector<Diagnostic> faults;
    for (std::string_view rest = log; !rest.empty();) {
        const std::string_view line = take_line(rest);
        const std::size_t kind = std::min({line.find(": error"), line.find(": catastrophic error"),
                                           line.find("ptxas error"), line.find("ptxas fatal")});
        if (line.starts_with(' ') || kind == line.npos) continue;
        Diagnostic fault{code.signature.line, std::string(trim(line.substr(line.find(':', kind + 1) + 1)))};
        if (line.starts_with(own_lines)) {
            const std::string_view number = line.substr(0, line.find(')')).substr(own_lines.size() + 1);
            fault.line = std::min(static_cast<int>(parse_number(number).value_or(0)), last_line);
        } else if (line.starts_with("At end of source")) {
            fault.line = last_line;
        }
        if (std::ranges::count(faults, fault) == 0) faults.push_back(std::move(fault));
    }
    if (faults.empty()) faults.push_back({0, std::string(take_line(log))});
    return faults;
}

}  // namespace

void require_nvrtc() {
    nvrtc();
}

std::string compile_module(const CustomCode& code, int capability, int pixel_bytes) {
    code.check();
    const std::string source =
        fmt::format("#define FILTERDECK_BYTES {}\n#define FILTERDECK_VALUES {}\n#include \"kernel.cuh\"\n#line 1\n{}\n",
                    pixel_bytes, values_list(code.signature), code.text);
    // A card that is newer than NVRTC gets PTX, which its driver compiles.
    for (const bool native : {true, false}) {
        const std::string target = native ? fmt::format("-arch=sm_{}", capability) : "-arch=compute_75";
        const char* options[] = {target.c_str(), "-std=c++20", "-default-device", "-w"};
        const OwnedProgram program = make_program(source);
        const int status = nvrtc().call<int(Nvrtc::Program*, int, Nvrtc::Texts)>(
            "nvrtcCompileProgram", program.get(), static_cast<int>(std::size(options)), options);
        if (status == Nvrtc::invalid_option) continue;
        if (status == Nvrtc::faults_in_text)
            throw CodeError(code.name, read_log(nvrtc().get(program.get(), "ProgramLog").c_str(), code));
        nvrtc().check(status);
        return nvrtc().get(program.get(), native ? "CUBIN" : "PTX");
    }
    throw Error("this NVRTC cannot compile for the GPU");
}

}  // namespace gpu
}  // namespace filterdeck
