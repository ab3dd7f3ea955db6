#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "core/cpu/cpu_backend.hpp"
#include "gpu/cuda_backend.hpp"
#include "tests/bench/library_bench.hpp"
#include "tests/bench/op_bench.hpp"
#include "tests/bench/pipeline_bench.hpp"

namespace filterdeck::bench {
namespace {

constexpr Variant variants[] = {
    {"opaque"}, {"alpha", Layout::rgba}, {"region", Layout::rgbx, true}, {"rgb", Layout::rgb}, {"gray", Layout::gray}};

struct Options {
    bool csv = false;
    bool no_peer = false;
    bool sweep = false;
    std::string backend = "cuda";
    std::string gpu_peer = "npp";
    std::vector<std::string> only;
    std::vector<std::string> frames = {"opaque", "alpha", "region"};
    std::vector<std::string> sizes = {"640x360", "1917x1079", "1920x1080", "3840x2160", "7680x4320"};

    bool wants(const std::string& name) const {
        return only.empty() ||
               std::any_of(only.begin(), only.end(), [&](const std::string& start) { return name.starts_with(start); });
    }
};

Size parse_size(const std::string& text) {
    Size size;
    char cross = 0;
    if (!(std::istringstream(text) >> size.width >> cross >> size.height) || size.width < 512 || size.height < 360) {
        throw std::invalid_argument(fmt::format("'{}' is not a size WxH of at least 512x360", text));
    }
    return size;
}

void run(const Options& options) {
    const auto backend = options.backend == "cpu" ? make_cpu_backend() : make_cuda_backend();
    fmt::print(stderr, "{}\n", backend->description());
    Rig rig(*backend);
    const auto peer = options.no_peer             ? nullptr
                      : !backend->is_gpu()        ? make_opencv_peer()
                      : options.gpu_peer == "npp" ? make_npp_peer(*backend, rig.queue())
                                                  : make_opencv_cuda_peer(rig.queue());
    const Report report(options.csv, peer ? peer->name() : "no peer");

    for (const std::string& text : options.sizes) {
        const Size size = parse_size(text);
        report.add({.filter = "copy", .parameter = "rgba", .size = size, .floor = rig.copy_time(size)});
        for (const Variant& variant : variants) {
            if (std::count(options.frames.begin(), options.frames.end(), variant.name) == 0) continue;
            for (const Case& chosen : all_cases()) {
                if (!options.wants(chosen.filter + ":" + chosen.parameter) || (variant.region && !chosen.in_regions) ||
                    (chosen.on_request && !options.sweep) || (chosen.imitated && !backend->is_gpu()))
                    continue;
                report.add(measure_op(rig, peer.get(), chosen, size, variant));
            }
        }
        if (options.wants("library") && backend->is_gpu()) measure_library(rig, size, report);
        rig.forget_rings();
    }
    if (options.wants("pipeline") && backend->is_gpu()) measure_pipelines(rig, peer.get(), report);
}

}  // namespace
}  // namespace filterdeck::bench

int main(int argc, char** argv) try {
    filterdeck::bench::Options options;
    CLI::App app("Checks each op, then times it beside its peer and a copy of the same bytes.");
    app.add_flag("--csv", options.csv, "Print who,op,param,size,microseconds");
    app.add_flag("--no-peer", options.no_peer, "Time only filterdeck and the floors");
    app.add_flag("--sweep", options.sweep, "Time every box radius");
    app.add_option("--backend", options.backend, "cuda, or cpu, beside OpenCV")->check(CLI::IsMember({"cuda", "cpu"}));
    app.add_option("--peer", options.gpu_peer, "The peer on the GPU")
        ->check(CLI::IsMember({"npp", "opencv-cuda"}))
        ->capture_default_str();
    app.add_option("--only", options.only, "Rows whose op:param starts so, such as convolve:3x3, library or pipeline")
        ->delimiter(',');
    app.add_option("--frames", options.frames, "Any of opaque, alpha, region, rgb and gray")
        ->delimiter(',')
        ->capture_default_str();
    app.add_option("--sizes", options.sizes, "Frame sizes")->delimiter(',')->capture_default_str();
    CLI11_PARSE(app, argc, argv);
    filterdeck::bench::run(options);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "filterdeck-bench: %s\n", error.what());
    return 1;
}
