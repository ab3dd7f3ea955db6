#include <algorithm>
#include <map>

#include "app/media/faces/yunet_finder.hpp"
#include "app/media/input.hpp"
#include "core/buffer_pool.hpp"
#include "core/copy_frame.hpp"
#include "core/error.hpp"
#include "core/faces/live_faces.hpp"
#include "core/limits.hpp"
#include "core/pipeline/capture.hpp"
#include "core/pipeline/slot.hpp"
#include "core/plan/lowering.hpp"

namespace filterdeck {
namespace {

// A picture that the chain has not asked for in this many requests is closed, which frees a camera.
constexpr long requests_until_closed = 2 * max_chain_length;

// The chain, the one that it is compared with and a recording may each want a still at another size.
constexpr std::size_t fitted_copies_kept = 4;

Frame uploaded(Frame frame, Backend& backend) {
    if (!backend.is_gpu() || frame.memory == Memory::device) return frame;
    const Frame copy = BufferPool(backend, Memory::device).frame(frame.format, frame.size);
    const std::unique_ptr<Queue> queue = backend.create_queue();
    copy_frame(*queue, frame, copy);
    queue->finish();
    frame.planes = copy.planes;
    frame.owner = copy.owner;
    frame.memory = Memory::device;
    return frame;
}

/// A picture at the size that a filter wants, as RGB in device memory.
Frame fitted_copy(const Frame& frame, Size size, Fit fit, Backend& backend) {
    Plan plan;
    Lowering lowering(plan, frame, {});
    lowering.fit(size, fit);
    plan.result = lowering.picture();
    Slot slot(backend);
    slot.add(frame, std::move(plan));
    slot.launch();
    const auto [view, owner] = slot.collect().picture;
    Frame copy = stand_in_for(view);
    copy.planes[0] = {view.data, view.pitch};
    copy.owner = owner;
    return copy;
}

/// One picture that a filter names, and its frame for the time last asked for.
class SideInput {
public:
    SideInput(const std::string& input, Backend& backend, const SourceOptions& options)
        : source_(open_source(input, backend, options)),
          info_(source_->info()),
          faces_(backend, shared_face_finder, info_.live) {
        if (info_.live) capture_.emplace(*source_);
        std::optional<Frame> first = capture_ ? capture_->next() : source_->read();
        if (!first) throw Error(info_.name + " has no frames");
        frame_ = info_.still ? uploaded(*first, backend) : *first;
        start_ = frame_.time;
        if (info_.duration > start_) period_ = *info_.duration - start_;
    }

    const Frame& at(Time time) {
        if (capture_) {
            if (auto newest = capture_->ended() ? capture_->next() : capture_->try_next()) frame_ = *newest;
        } else if (!info_.still) {
            go_to(time);
        }
        return frame_;
    }

    /// Null for a frame that came from elsewhere.
    std::shared_ptr<const Faces> faces_in(const Frame& frame) {
        const auto is_it = [&](const Frame& own) { return own.planes[0].data == frame.planes[0].data; };
        for (Fitted& copy : fitted_) {
            if (is_it(copy.frame)) return copy.faces->of(copy.frame, LiveFaces::Care::thorough);
        }
        if (!is_it(frame_)) return nullptr;
        return faces_.of(frame_, info_.still ? LiveFaces::Care::thorough : LiveFaces::Care::output);
    }

    /// The frame that at() last gave; if that never changes, already fitted.
    const Frame& to_fit(Size size, Fit fit, Backend& backend) {
        if (!info_.still) return frame_;
        const auto matches = [&](const Fitted& copy) { return copy.frame.size == size && copy.fit == fit; };
        if (const auto found = std::ranges::find_if(fitted_, matches); found != fitted_.end()) return found->frame;
        if (fitted_.size() == fitted_copies_kept) fitted_.erase(fitted_.begin());
        auto faces = std::make_unique<LiveFaces>(backend, shared_face_finder, false);
        fitted_.push_back({fitted_copy(frame_, size, fit, backend), fit, std::move(faces)});
        return fitted_.back().frame;
    }

private:
    struct Fitted {
        Frame frame;
        Fit fit;
        std::unique_ptr<LiveFaces> faces;
    };

    void go_to(Time time) {
        // Times are rounded to a container's ticks, which must not make a frame of the same rate miss its turn.
        const Time slack = std::chrono::microseconds(1500);
        const Time own = start_ + (period_ && info_.seekable ? (time + slack) % *period_ : time + slack);
        const auto shows = [&] { return own >= frame_.time && (at_end_ || own < frame_.time + frame_.duration); };
        if (shows()) return;
        if (info_.seekable) source_->seek(own);
        do {
            std::optional<Frame> next = own < frame_.time && !info_.seekable ? std::nullopt : source_->read();
            if (!next) return;
            frame_ = *next;
            at_end_ = false;
        } while (!info_.seekable && !shows());
        if (shows()) return;

        // Past the last frame, whose end is the video's true length.
        at_end_ = true;
        if (!period_) {
            period_ = frame_.time + frame_.duration - start_;
            go_to(time);
        }
    }

    std::unique_ptr<Source> source_;
    SourceInfo info_;
    LiveFaces faces_;
    std::optional<Capture> capture_;
    Frame frame_;
    std::vector<Fitted> fitted_;
    Time start_{};
    std::optional<Time> period_;
    bool at_end_ = false;
};

class OpenSideInputs final : public SideInputs {
public:
    OpenSideInputs(Backend& backend, const SourceOptions& options) : backend_(backend), options_(options) {
        options_.real_time = false;
        options_.cpu_is_free = false;
    }

    Frame frame_at(const std::string& input, Time time) override {
        SideInput& side = open_.try_emplace(input, input, backend_, options_).first->second;
        last_request_[input] = ++requests_;
        std::erase_if(open_, [this](const auto& entry) {
            return requests_ - last_request_[entry.first] > requests_until_closed && last_request_.erase(entry.first);
        });
        return side.at(time);
    }

    Frame frame_to_fit(const std::string& input, Time time, Size size, Fit fit) override {
        frame_at(input, time);
        return open_.at(input).to_fit(size, fit, backend_);
    }

    std::shared_ptr<FaceFinder> face_finder() override { return shared_face_finder(); }

    std::shared_ptr<const Faces> faces_in(const Frame& frame) override {
        for (auto& [name, side] : open_) {
            if (auto faces = side.faces_in(frame)) return faces;
        }
        return nullptr;
    }

private:
    Backend& backend_;
    SourceOptions options_;
    std::map<std::string, SideInput> open_;
    std::map<std::string, long> last_request_;
    long requests_ = 0;
};

}  // namespace

std::unique_ptr<SideInputs> make_side_inputs(Backend& backend, const SourceOptions& options) {
    return std::make_unique<OpenSideInputs>(backend, options);
}

}  // namespace filterdeck
