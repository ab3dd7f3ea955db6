#include "tests/bench/library_bench.hpp"

#include <fmt/core.h>

#include <filterdeck/filterdeck.hpp>

#include "gpu/cuda_queue.hpp"

namespace filterdeck::bench {
namespace {

using Role = Rig::Role;

struct Kind {
    std::string_view name;
    Format format;
    Layout layout;
};
constexpr Kind kinds[] = {
    {"gray", Format::gray, Layout::gray}, {"bgr", Format::bgr, Layout::rgb}, {"bgra", Format::bgra, Layout::rgba}};

constexpr std::pair<std::string_view, std::string_view> filter_rows[] = {
    {"box-r15", "box-blur:radius=15"}, {"3x3", "convolve:kernel=sharpen"}, {"color", "color:saturation=1.3"}};

std::vector<View> ring_of(Rig& rig, Role role, Size size, const Kind& kind) {
    std::vector<View> views;
    for (const auto& [pixels, owner] : rig.ring(role, size, kind.layout))
        views.emplace_back(pixels.data, pixels.pitch, size.width, size.height, kind.format);
    return views;
}

}  // namespace

void measure_library(Rig& rig, Size size, const Report& report) {
    Stream stream(dynamic_cast<gpu::CudaQueue&>(rig.queue()).stream());
    for (const Kind& kind : kinds) {
        const int channels = channels_of(kind.format);
        const auto add = [&](std::string_view name, double frames_moved, const Call& call) {
            report.add({"library", fmt::format("{}-{}", name, kind.name), size, rig.time(call), 0,
                        rig.floor(size, frames_moved * channels * size.width * size.height)});
        };
        const std::vector<View> sources = ring_of(rig, Role::source, size, kind);
        const std::vector<View> targets = ring_of(rig, Role::target, size, kind);
        for (const auto& [name, text] : filter_rows) {
            const Filters filter(text);
            add(name, 2,
                [&](std::size_t turn) { apply(filter, at_turn(sources, turn), at_turn(targets, turn), stream); });
        }

        const auto& tables = rig.ring(Role::target, {(size.width + 1) * channels, size.height + 1}, Layout::rgba);
        add("integral", 5, [&](std::size_t turn) {
            const ImageView& table = at_turn(tables, turn).view;
            integral(at_turn(sources, turn),
                     {table.data, static_cast<std::size_t>(table.pitch), size.width + 1, size.height + 1, channels},
                     stream);
        });

        constexpr std::ptrdiff_t batch = 16;
        if (std::min(std::ssize(sources), std::ssize(targets)) < 2 * batch) continue;
        const auto part = [](const std::vector<View>& ring, std::size_t turn) {
            const auto first = ring.begin() + static_cast<std::ptrdiff_t>(turn % (ring.size() / batch)) * batch;
            return std::vector(first, first + batch);
        };
        const Filters sharpen("convolve:kernel=sharpen");
        add("3x3-x16", 2 * batch,
            [&](std::size_t turn) { apply(sharpen, part(sources, turn), part(targets, turn), stream); });
    }
}

}  // namespace filterdeck::bench
