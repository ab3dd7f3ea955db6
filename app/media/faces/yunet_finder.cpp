#include "app/media/faces/yunet_finder.hpp"

#include <atomic>
#include <mutex>
#include <thread>

#include "app/media/faces/yunet.hpp"
#include "core/pipeline/channel.hpp"

namespace filterdeck {
namespace {

constexpr int most_threads = 32;
constexpr std::size_t most_passes_waiting = 1024;

constexpr float least_score = 0.3F;
constexpr float sure_score = 0.5F;

/// Much that is no face looks like one when it is turned.
constexpr float penalty_for_a_turn = 0.2F;

/// One picture's search, which ends with the last of its passes.
class Search {
public:
    Search(FaceFinder::Request request, std::size_t passes) : request_(std::move(request)), passes_left_(passes) {}

    std::future<std::vector<Detection>> result() { return result_.get_future(); }

    void run(Yunet& net, const SearchPass& pass) {
        const float penalty = pass.upright() ? 0 : penalty_for_a_turn;
        std::vector<ScoredFace> faces;
        std::exception_ptr failure;
        try {
            faces = net.detect(request_.picture, pass, least_score + penalty);
        } catch (const std::exception& error) {
            const auto* from_opencv = dynamic_cast<const cv::Exception*>(&error);
            failure = std::make_exception_ptr(
                FaceError("the face detector failed: " + (from_opencv ? from_opencv->err : error.what())));
        }
        const std::lock_guard lock(mutex_);
        for (const ScoredFace& face : faces) faces_.push_back({face.box, face.score - penalty});
        if (failure) failure_ = failure;
        if (--passes_left_ == 0) end();
    }

private:
    void end() {
        request_.picture = {};
        if (failure_) return result_.set_exception(failure_);
        std::vector<Detection> detections;
        for (const ScoredFace& face : merged_faces(std::move(faces_))) {
            detections.push_back({face.box, face.score >= sure_score});
        }
        result_.set_value(std::move(detections));
    }

    FaceFinder::Request request_;
    std::mutex mutex_;
    std::size_t passes_left_;
    std::vector<ScoredFace> faces_;
    std::exception_ptr failure_;
    std::promise<std::vector<Detection>> result_;
};

class YunetFinder final : public FaceFinder {
public:
    YunetFinder(std::string model, int threads) : model_(std::move(model)) {
        for (int thread = 0; thread < threads; ++thread) threads_.emplace_back([this] { work(); });
    }

    ~YunetFinder() override {
        stopping_ = true;
        tasks_.close();
    }

    std::future<std::vector<Detection>> find(Request request) override {
        const std::vector<SearchPass> passes = passes_for(request);
        const auto search = std::make_shared<Search>(std::move(request), passes.size());
        std::future<std::vector<Detection>> result = search->result();
        for (const SearchPass& pass : passes) tasks_.push({search, pass});
        return result;
    }

    int frames_at_once() const override { return static_cast<int>(threads_.size()) / 2 + 1; }

private:
    struct Task {
        std::shared_ptr<Search> search;
        SearchPass pass;
    };

    void work() {
        Yunet net(model_);
        while (const std::optional<Task> task = tasks_.pop()) {
            if (!stopping_) task->search->run(net, task->pass);
        }
    }

    std::string model_;
    std::atomic<bool> stopping_ = false;
    Channel<Task> tasks_{most_passes_waiting};
    std::vector<std::jthread> threads_;
};

}  // namespace

ModelFile yunet_model() {
    const std::string name = "face_detection_yunet_2023mar.onnx";
    return {.name = name,
            .url = "https://huggingface.co/opencv/face_detection_yunet/resolve/main/" + name,
            .sha256 = "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4",
            .bytes = 232589};
}

std::shared_ptr<FaceFinder> shared_face_finder() {
    static std::mutex mutex;
    static std::weak_ptr<FaceFinder> in_use;
    const std::lock_guard lock(mutex);
    std::shared_ptr<FaceFinder> finder = in_use.lock();
    if (finder) return finder;
    try {
        finder =
            std::make_shared<YunetFinder>(load_model(yunet_model()), std::min(cv::getNumberOfCPUs(), most_threads));
    } catch (const Error& error) {
        throw FaceError(std::string("faces cannot be found without their model: ") + error.what());
    }
    in_use = finder;
    return finder;
}

}  // namespace filterdeck
