#include "core/live/live_output.hpp"
#include "core/playback/player.hpp"
#include "core/text/filter_text.hpp"
#include "tests/camera/helpers.hpp"
#include "tests/playback/fakes.hpp"

namespace filterdeck::test {
namespace {

/// Holds a thread at a point until the test lets it pass.
class Gate {
public:
    void pass() {
        ++arrivals;
        tickets_.pop();
    }
    void admit() { tickets_.push(true); }
    void open() { tickets_.close(); }

    std::atomic<int> arrivals = 0;

private:
    Channel<bool> tickets_{16};
};

/// The CPU, passing for a GPU whose frames start and finish when the test says.
class SlowGpu final : public Backend {
public:
    std::string_view name() const override { return "slow"; }
    std::string description() const override { return "slow"; }
    bool is_gpu() const override { return true; }
    std::shared_ptr<std::uint8_t> allocate(Memory memory, std::size_t bytes) override {
        return cpu_->allocate(memory, bytes);
    }
    std::unique_ptr<Queue> create_queue() override { return std::make_unique<SlowQueue>(*this); }
    std::unique_ptr<SharedTexture> share_texture(unsigned texture) override { return cpu_->share_texture(texture); }

    Gate starts;
    Gate finishes;

private:
    class SlowQueue final : public Queue {
    public:
        explicit SlowQueue(SlowGpu& gpu) : gpu_(gpu), inner_(gpu.cpu_->create_queue()) {}

        void run(const Op& op, std::span<const Job> jobs) override { inner_->run(op, jobs); }
        void copy(Plane from, Plane to, Size extent) override { inner_->copy(from, to, extent); }
        void pack(ImageView source, const Frame& frame) override { inner_->pack(source, frame); }
        void mark_time() override { inner_->mark_time(); }
        void unpack(const Frame& frame, const PixelProgram& program, ImageView target) override {
            gpu_.starts.pass();
            inner_->unpack(frame, program, target);
        }
        std::vector<double> finish() override {
            gpu_.finishes.pass();
            return inner_->finish();
        }

    private:
        SlowGpu& gpu_;
        std::unique_ptr<Queue> inner_;
    };

    std::unique_ptr<Backend> cpu_ = make_cpu_backend();
};

/// Notes the red and the time of what it is given.
struct Written {
    Gate gate;
    std::mutex mutex;
    std::vector<int> reds;
    std::vector<Time> times;
};

class NotingSink final : public Sink {
public:
    explicit NotingSink(Written& written) : written_(written) {}

    Packing packing() const override { return {.format = PixelFormat::rgbx}; }
    void finish(std::optional<Time> /*cut*/) override {}
    void write(const Frame& frame) override {
        written_.gate.pass();
        written_.reds.push_back(frame.planes[0].data[0]);
        written_.times.push_back(frame.time);
    }

private:
    Written& written_;
};

class LivePlay : public testing::Test {
protected:
    void TearDown() override {
        for (Gate* gate : {&written.gate, &gpu.starts, &gpu.finishes}) gate->open();
    }

    void start_output(LiveRules rules) {
        output.emplace(
            "sink", [this](auto&) { return std::make_unique<NotingSink>(written); }, rules);
    }

    Look tapped(const std::string& filter) {
        const Chain chain{parse_filter(filter)};
        return {
            .taps = {{chain, output->wait_until_open(), [this](const Frame& frame) { output->take(frame); }, true}}};
    }

    void play(Backend& backend, Look look) {
        player.emplace(backend, nullptr, std::move(look), [] {});
        player->open("camera", [this] { return Media{std::make_unique<FakeCamera>(numbers, reads)}; });
    }

    /// Returns once the frame waits for the player.
    void send(int number) {
        numbers.push(number);
        ++sent;
        ASSERT_TRUE(eventually([&] { return reads > sent; }));
    }

    bool shows(int number) {
        return eventually([&] {
            const std::optional<Picture> picture = player->take_picture();
            return picture && picture->filtered.view.data[0] == number;
        });
    }

    std::unique_ptr<Backend> cpu = make_cpu_backend();
    SlowGpu gpu;
    Written written;
    Channel<int> numbers{16};
    std::atomic<int> reads = 0;
    int sent = 0;
    std::optional<LiveOutput> output;
    std::optional<Player> player;
};

// So a frame waits for at most the rest of one pass, and is younger than two when its own ends.
TEST_F(LivePlay, ASlowChainNeverHasAFrameQueuedBehindAnother) {
    play(gpu, {});
    send(1);
    ASSERT_TRUE(eventually([&] { return gpu.starts.arrivals == 1; }));
    send(2);
    gpu.starts.open();
    ASSERT_TRUE(eventually([&] { return gpu.finishes.arrivals == 1; }));
    EXPECT_EQ(gpu.starts.arrivals, 1);
    for (const int number : {3, 4}) send(number);
    gpu.finishes.admit();
    ASSERT_TRUE(shows(1));
    gpu.finishes.admit();
    ASSERT_TRUE(shows(4));
    EXPECT_EQ(gpu.starts.arrivals, 2);
    EXPECT_EQ(player->status().dropped, 2);
}

TEST_F(LivePlay, AnEncoderThatHangsCostsItsOwnFramesAndNotThePreviews) {
    start_output({.backlog = 2, .repeat_every = 1h});
    play(*cpu, tapped("invert"));
    for (int number = 1; number <= 10; ++number) {
        send(number);
        ASSERT_TRUE(shows(number));
        ASSERT_TRUE(eventually([&] { return written.gate.arrivals == 1; }));
    }
    written.gate.open();
    EXPECT_EQ(output->finish().dropped, 7);
    EXPECT_THAT(written.reds, testing::ElementsAre(255 - 1, 255 - 9, 255 - 10));
}

TEST_F(LivePlay, AChainThatFailsRepeatsTheLastFilteredFrameAndNeverSendsTheBareOne) {
    written.gate.open();
    start_output({.repeat_every = 2ms});
    play(*cpu, tapped("invert"));
    send(1);
    ASSERT_TRUE(shows(1));
    player->set_look(tapped("invert:region=100,100,10,10"));
    ASSERT_TRUE(eventually([&] { return !player->status().chain_error.empty(); }));
    for (const int number : {2, 3}) send(number);
    ASSERT_TRUE(eventually([&] { return player->status().position == 3 * frame_period; }));
    const int before = written.gate.arrivals;
    EXPECT_TRUE(eventually([&] { return written.gate.arrivals > before + 2; }));
    output->finish();
    EXPECT_THAT(written.reds, testing::Each(255 - 1));
}

TEST_F(LivePlay, AnEditReachesAnOutputWhileNoFrameComes) {
    written.gate.open();
    start_output({.repeat_every = 1h});
    play(*cpu, tapped("invert"));
    send(1);
    ASSERT_TRUE(eventually([&] { return output->status().frames == 1; }));
    player->set_look(tapped("swap-channels"));
    ASSERT_TRUE(eventually([&] { return output->status().frames == 2; }));
    EXPECT_THAT(written.reds, testing::ElementsAre(255 - 1, 200));
}

TEST_F(LivePlay, TimesAreTheSourcesOwnAndRunOnThroughASwitch) {
    written.gate.open();
    start_output({.backlog = 8, .repeat_every = 1h});
    for (const auto& [time, arrival] :
         {std::pair(5000ms, 0ms), {5033ms, 50ms}, {5100ms, 90ms}, {0ms, 290ms}, {40ms, 335ms}}) {
        Frame frame = numbered_frame(0);
        frame.time = time;
        frame.arrival += arrival;
        output->take(frame);
    }
    output->finish();
    EXPECT_THAT(written.times, testing::ElementsAre(0ms, 33ms, 100ms, 300ms, 340ms));
}

TEST_F(LivePlay, ADurationEndsEvenIfTheCameraNeverComesBack) {
    written.gate.open();
    start_output({.repeat_every = 2ms, .length = 30ms});
    output->take(numbered_frame(0));
    EXPECT_TRUE(eventually([&] { return output->status().ended; }));
    EXPECT_THAT(written.times, testing::Each(testing::Lt(30ms)));
}

}  // namespace
}  // namespace filterdeck::test
