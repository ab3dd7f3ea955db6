#include "tests/bench/rig.hpp"

#include <algorithm>
#include <cstring>
#include <random>

namespace filterdeck::bench {
namespace {

constexpr std::size_t ring_bytes = std::size_t{128} << 20;

std::size_t ring_length(std::size_t item_bytes) {
    return std::clamp<std::size_t>(divide_up(ring_bytes, item_bytes), 2, 160);
}

}  // namespace

void fill_with_noise(std::uint8_t* data, std::size_t bytes, bool opaque) {
    std::mt19937_64 random(bytes);
    for (std::size_t at = 0; at < bytes; at += 8) {
        const std::uint64_t word = random() | (opaque ? 0xff000000ff000000 : 0);
        std::memcpy(data + at, &word, std::min<std::size_t>(8, bytes - at));
    }
}

Rig::Rig(Backend& backend) : backend_(backend), queue_(backend.create_queue()) {}

const std::vector<Image>& Rig::ring(Role role, Size size, Layout layout) {
    std::vector<Image>& images = rings_[{role, size.width, size.height, layout}];
    if (!images.empty()) return images;

    BufferPool pool(backend_, Memory::device);
    const Size extent{size.width * bytes_per_pixel(layout), size.height};
    const std::size_t bytes = static_cast<std::size_t>(extent.width) * extent.height;
    while (images.size() < ring_length(bytes)) images.push_back(pool.image(size, layout));
    if (role == Role::target) return images;

    // The second input is the same noise a few pixels on.
    constexpr int offset = 48;
    std::vector<std::uint8_t> noise(bytes + offset);
    fill_with_noise(noise.data(), noise.size(), layout == Layout::rgbx);
    Plane from{noise.data() + (role == Role::second ? offset : 0), extent.width};
    for (const Image& image : images) {
        const Plane to{image.view.data, image.view.pitch};
        queue_->copy(from, to, extent);
        from = to;
    }
    queue_->finish();
    return images;
}

double Rig::time(const Call& call) {
    std::size_t turn = 0;
    const auto batches = [&](int count, int calls) {
        queue_->mark_time();
        for (int batch = 0; batch < count; ++batch) {
            for (int index = 0; index < calls; ++index) call(turn++);
            queue_->mark_time();
        }
        std::vector<double> times = queue_->finish();
        std::sort(times.begin(), times.end());
        return times[times.size() / 2] / calls;
    };
    constexpr double batch_microseconds = 2000;
    constexpr double too_slow_to_repeat = 30'000;
    call(turn++);  // It may make rings, tables and scratch.
    const double estimate = batches(1, 1);
    if (estimate > too_slow_to_repeat) return estimate;
    return batches(estimate > batch_microseconds ? 3 : 7,
                   std::clamp(static_cast<int>(batch_microseconds / estimate), 1, 100));
}

double Rig::copy_time(Size size) {
    double& microseconds = copy_times_[{size.width, size.height}];
    if (microseconds > 0) return microseconds;
    const int bytes = ring(Role::source, size, Layout::rgbx).front().view.pitch * size.height;
    const auto plane = [&](Role role, std::size_t turn) {
        return Plane{at_turn(ring(role, size, Layout::rgbx), turn).view.data, bytes};
    };
    return microseconds = time([&](std::size_t turn) {
               queue_->copy(plane(Role::source, turn), plane(Role::target, turn), {bytes, 1});
           });
}

}  // namespace filterdeck::bench
