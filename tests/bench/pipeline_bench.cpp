#include "tests/bench/pipeline_bench.hpp"

#include <chrono>

#include "core/pipeline/pipeline.hpp"
#include "core/text/filter_text.hpp"
#include "tests/bench/check_result.hpp"
#include "tests/bench/op_bench.hpp"

namespace filterdeck::bench {
namespace {

constexpr Size uhd{3840, 2160};

std::vector<Frame> nv12_ring(Rig& rig, Memory memory, Size size) {
    BufferPool pool(rig.backend(), memory);
    std::vector<std::uint8_t> noise(static_cast<std::size_t>(size.width) * size.height);
    fill_with_noise(noise.data(), noise.size(), false);
    std::vector<Frame> frames(10);
    for (Frame& frame : frames) {
        frame = pool.frame(PixelFormat::nv12, size);
        for (const int plane : {0, 1})
            rig.queue().copy({noise.data(), size.width}, frame.planes[plane], plane_extent(frame.format, plane, size));
    }
    rig.queue().finish();
    return frames;
}

/// For work on several queues. Microseconds a frame by the host's clock: the median of several runs.
double time_frames(const std::function<void(int frames)>& run) {
    constexpr int frames = 200;
    std::vector<double> times;
    for (int attempt = 0; attempt < 5; ++attempt) {
        const auto start = std::chrono::steady_clock::now();
        run(frames);
        times.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() /
                        frames);
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

double time_transfers(Rig& rig, bool upload, bool download) {
    const std::vector<Frame> host = nv12_ring(rig, Memory::host, uhd);
    const std::vector<Frame> device = nv12_ring(rig, Memory::device, uhd);
    const auto other = rig.backend().create_queue();
    const Size both_planes{uhd.width, uhd.height * 3 / 2};
    return time_frames([&](int frames) {
        for (int turn = 0; turn < frames; ++turn) {
            if (upload) rig.queue().copy(host[turn % 5].planes[0], device[turn % 5].planes[0], both_planes);
            if (download) other->copy(device[5 + turn % 5].planes[0], host[5 + turn % 5].planes[0], both_planes);
        }
        rig.queue().finish();
        other->finish();
    });
}

void measure_round_trip(Rig& rig, const Report& report) {
    const double both_ways = time_transfers(rig, true, true);
    report.add({.filter = "copy", .parameter = "nv12-upload", .size = uhd, .floor = time_transfers(rig, true, false)});
    report.add(
        {.filter = "copy", .parameter = "nv12-download", .size = uhd, .floor = time_transfers(rig, false, true)});
    report.add({.filter = "copy", .parameter = "nv12-both-ways", .size = uhd, .floor = both_ways});

    const std::vector<Frame> frames = nv12_ring(rig, Memory::host, uhd);
    const Chain chain{parse_filter("box-blur:radius=15"), parse_filter("convolve:kernel=sharpen")};
    const Extras extras{.packing = Packing{PixelFormat::nv12}};
    // The window has two slots, and an export, which also downloads, three.
    for (const int slots : {1, 2, 3}) {
        Pipeline pipeline(rig.backend(), nullptr, slots);
        const double time = time_frames([&](int count) {
            for (int turn = 0; turn < count; ++turn) {
                if (pipeline.full()) pipeline.collect();
                pipeline.submit(at_turn(frames, turn), chain, extras);
            }
            while (!pipeline.empty()) pipeline.collect();
        });
        report.add({"pipeline",
                    "pinned-slots" + std::to_string(slots),
                    uhd,
                    time,
                    0,
                    both_ways,
                    {0, slots == 3 ? 1 / 0.85 : 0}});
    }
}

void measure_device_chain(Rig& rig, Peer* peer, const Report& report) {
    constexpr Size half{uhd.width / 2, uhd.height / 2};
    const std::vector<Frame> in = nv12_ring(rig, Memory::device, uhd);
    const std::vector<Frame> out = nv12_ring(rig, Memory::device, half);
    const Swizzle swap{{2, 1, 0}};
    const Recolor color{{{{1.2F, -0.1F, -0.1F, 4}, {-0.1F, 1.2F, -0.1F, 4}, {-0.1F, -0.1F, 1.2F, 4}}}};
    const PixelProgram folded{{swap, color}};
    const Op convolve = random_convolution(5, 5);
    const Op halve = Resize{Interpolation::area};

    BufferPool pool(rig.backend(), Memory::device);
    const Image images[] = {pool.image(uhd, Layout::rgbx), pool.image(uhd, Layout::rgbx),
                            pool.image(half, Layout::rgbx)};
    const Job jobs[] = {{images[0].view, images[1].view}, {images[1].view, images[2].view}};
    Queue& queue = rig.queue();
    const auto ours = [&](std::size_t turn) {
        queue.unpack(at_turn(in, turn), folded, images[0].view);
        queue.run(convolve, {&jobs[0], 1});
        queue.run(halve, {&jobs[1], 1});
        queue.pack(images[2].view, at_turn(out, turn));
    };
    ours(0);
    check_result(queue, convolve, jobs[0]);
    check_result(queue, halve, jobs[1]);
    Row row{"pipeline", "nv12-chain", uhd, rig.time(ours), 0, 0, {2.5, 0}};
    if (const auto theirs =
            peer ? peer->nv12_chain({PixelProgram{{swap}}, PixelProgram{{color}}, convolve, halve}, uhd, half)
                 : nullptr) {
        row.peer = rig.time([&](std::size_t turn) { theirs(at_turn(in, turn), at_turn(out, turn)); });
    }
    report.add(row);

    const double floor = rig.floor(uhd, 5.5 * uhd.width * uhd.height);
    const auto picture = [&](std::size_t turn) {
        return at_turn(rig.ring(Rig::Role::source, uhd, Layout::rgbx), turn).view;
    };
    report.add({"pipeline",
                "nv12-pack",
                uhd,
                rig.time([&](std::size_t turn) { queue.pack(picture(turn), at_turn(in, turn)); }),
                0,
                floor,
                {0, 1.2}});
    report.add({"pipeline",
                "nv12-unpack",
                uhd,
                rig.time([&](std::size_t turn) { queue.unpack(at_turn(in, turn), {}, picture(turn)); }),
                0,
                floor,
                {0, 1.2}});
}

void measure_batch(Rig& rig, Peer* peer, const Report& report) {
    constexpr Size size{640, 360};
    constexpr std::size_t count = 16;
    const Op op = random_convolution(3, 3);
    const auto make_job = [&](Layout layout, std::size_t turn) {
        return Job{at_turn(rig.ring(Rig::Role::source, size, layout), turn).view,
                   at_turn(rig.ring(Rig::Role::target, size, layout), turn).view};
    };
    check_result(rig.queue(), op, make_job(Layout::rgbx, 0));
    const double ours = rig.time([&](std::size_t turn) {
        std::array<Job, count> jobs;
        for (std::size_t index = 0; index < count; ++index) jobs[index] = make_job(Layout::rgbx, turn * count + index);
        rig.queue().run(op, jobs);
    });
    report.add({"pipeline",
                "batch16-3x3",
                size,
                ours,
                count * time_peer(rig, peer, op, Layout::rgbx, make_job),
                rig.floor(uhd, count * 8.0 * size.width * size.height),
                {3, 0}});
}

}  // namespace

void measure_pipelines(Rig& rig, Peer* peer, const Report& report) {
    measure_round_trip(rig, report);
    measure_device_chain(rig, peer, report);
    measure_batch(rig, peer, report);
}

}  // namespace filterdeck::bench
