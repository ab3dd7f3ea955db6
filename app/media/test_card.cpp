#include "app/media/test_card.hpp"

#include <fmt/core.h>

#include <atomic>
#include <charconv>
#include <thread>

#include "app/media/card_painter.hpp"
#include "app/media/frame_clock.hpp"
#include "core/buffer_pool.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"

namespace filterdeck {
namespace {

constexpr double frame_rate = 60;
constexpr Size default_size{1280, 720};

Size parse_size(const std::string& input) {
    const std::size_t colon = input.find(':');
    if (colon == std::string::npos) return default_size;
    Size size;
    const char* end = input.data() + input.size();
    const char* rest = std::from_chars(input.data() + colon + 1, end, size.width).ptr;
    if (*rest == 'x' || *rest == 'X') rest = std::from_chars(rest + 1, end, size.height).ptr;
    if (rest != end || std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_frame_side) {
        throw UsageError(
            fmt::format("{}: write the size as in pattern:1920x1080, each side from 1 to {}", input, max_frame_side));
    }
    return size;
}

class TestCard final : public Source {
public:
    TestCard(const std::string& input, Backend& backend, bool real_time)
        : info_{.name = input,
                .size = parse_size(input),
                .frame_rate = frame_rate,
                .live = real_time,
                .seekable = !real_time,
                .decoder = "none"},
          painter_(info_.size),
          host_(backend, Memory::host) {}

    SourceInfo info() const override { return info_; }

    std::optional<Frame> read() override {
        if (interrupted_) return std::nullopt;
        // Like a camera, a live card goes on while nobody reads it.
        if (start_) index_ = std::max(index_, frame_at_time(std::chrono::steady_clock::now() - *start_, frame_rate));
        Frame frame = host_.frame(CardPainter::format, info_.size);
        frame.color = CardPainter::color;
        frame.time = time_of_frame(index_, frame_rate);
        frame.duration = time_of_frame(++index_, frame_rate) - frame.time;
        painter_.paint(frame);
        if (info_.live) {
            if (!start_) start_ = std::chrono::steady_clock::now();
            std::this_thread::sleep_until(*start_ + frame.time);
        }
        return frame;
    }

    void seek(Time time) override { index_ = frame_at_time(time, frame_rate); }
    void interrupt() override { interrupted_ = true; }

private:
    SourceInfo info_;
    CardPainter painter_;
    BufferPool host_;
    long index_ = 0;
    std::optional<std::chrono::steady_clock::time_point> start_;
    std::atomic<bool> interrupted_ = false;
};

}  // namespace

std::unique_ptr<Source> open_test_card(const std::string& input, Backend& backend, bool real_time) {
    return std::make_unique<TestCard>(input, backend, real_time);
}

}  // namespace filterdeck
