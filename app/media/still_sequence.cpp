#include "app/media/still_sequence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <future>
#include <thread>

#include "app/media/file_source.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

constexpr double frame_rate = 25;

class StillSequence final : public Source {
public:
    StillSequence(const std::string& input, Backend& backend)
        : backend_(backend), host_(backend, Memory::host), files_(files_of(input)) {
        const auto video = std::find_if_not(files_.begin(), files_.end(), is_still_name);
        if (video != files_.end()) {
            throw Error(fmt::format("cannot open {} as one video: {} is not a still", input, video->string()));
        }
        info_ = {.name = input,
                 .size = load(0).upright_size(),
                 .frame_rate = frame_rate,
                 .duration = time_of_frame(count(), frame_rate),
                 .seekable = true,
                 .decoder = "software"};
    }

    SourceInfo info() const override { return info_; }

    std::optional<Frame> read() override {
        while (true) {
            for (; loading_.size() < ahead_ && next_ < count(); ++next_) {
                loading_.push_back(std::async(std::launch::async, &StillSequence::load, this, next_));
            }
            if (loading_.empty()) break;
            std::future<Frame> first = std::move(loading_.front());
            loading_.pop_front();
            try {
                return first.get();
            } catch (const Error& error) {
                if (damage_.empty()) damage_ = error.what();
            }
        }
        if (!damage_.empty()) throw Error(damage_);
        return std::nullopt;
    }

    void seek(Time time) override {
        loading_.clear();
        damage_.clear();
        next_ = std::min(frame_at_time(time, frame_rate), count() - 1);
    }

private:
    long count() const { return static_cast<long>(files_.size()); }

    Frame load(long index) const {
        Frame frame = FileSource(files_[index], backend_, host_, {.decoder = DecoderChoice::software}).read().value();
        frame.time = time_of_frame(index, frame_rate);
        frame.duration = time_of_frame(1, frame_rate);
        return frame;
    }

    Backend& backend_;
    BufferPool host_;
    std::vector<std::filesystem::path> files_;
    SourceInfo info_;
    std::size_t ahead_ = std::clamp(std::thread::hardware_concurrency(), 2U, 8U);
    long next_ = 0;
    std::string damage_;
    std::deque<std::future<Frame>> loading_;  // Last, so that its threads end before what they use.
};

}  // namespace

std::unique_ptr<Source> open_still_sequence(const std::string& input, Backend& backend) {
    return std::make_unique<StillSequence>(input, backend);
}

}  // namespace filterdeck
