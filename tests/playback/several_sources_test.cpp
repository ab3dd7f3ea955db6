#include <gmock/gmock.h>

#include "core/cpu/cpu_backend.hpp"
#include "core/playback/player.hpp"
#include "core/text/filter_text.hpp"
#include "tests/backend/counting_backend.hpp"
#include "tests/playback/fakes.hpp"
#include "tests/playback/helpers.hpp"

namespace filterdeck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Gives frames of one number, or with none throws.
class FakeSideInputs final : public SideInputs {
public:
    explicit FakeSideInputs(std::optional<int> number) : number_(number) {}

    Frame frame_at(const std::string& input, Time /*time*/) override {
        if (!number_) throw Error(input + " is missing");
        return numbered_frame(*number_);
    }

private:
    std::optional<int> number_;
};

class SeveralSources : public testing::Test {
protected:
    static constexpr int count = 3;
    static constexpr int long_file = 1'000'000;

    /// A file with sound, whose filters see pictures with the number `side`.
    Player::Opener file(int index, std::optional<int> side = 0) {
        return {"file", [this, index, side] {
                    return Media{.source = std::make_unique<FakeFile>(long_file, files[index]),
                                 .sound = std::make_unique<FakeSound>(sounds[index]),
                                 .side_inputs = std::make_shared<FakeSideInputs>(side)};
                }};
    }

    void open_paused() {
        player.set_transport({.playing = false});
        player.open_all({file(0), file(1), file(2)});
        player.release();
        for (int source = 0; source < count; ++source) ASSERT_TRUE(shows(source, {0, 100, 200}));
    }

    bool shows(int source, const std::vector<int>& color) {
        Picture& picture = pictures[source];
        return eventually([&] {
            if (auto newest = player.take_picture(source)) picture = std::move(*newest);
            return picture.filtered && color_of(picture.filtered) == color;
        });
    }

    bool plays_on(int source) {
        const Time goal = player.status(source).position + 3 * frame_period;
        return eventually([&] { return player.status(source).position >= goal; });
    }

    FileControls files[count];
    SoundControls sounds[count];
    std::unique_ptr<Backend> cpu = make_cpu_backend();
    test::CountingBackend backend{*cpu};
    Picture pictures[count];
    Player player{backend, nullptr, {}, [] {}};
};

TEST_F(SeveralSources, ShareOneLaunchForEachOp) {
    open_paused();
    backend.take_launches();
    player.set_look({.chain = {parse_filter("median:radius=1"), parse_filter("swap-channels")}});
    for (int source = 0; source < count; ++source) ASSERT_TRUE(shows(source, {200, 100, 0}));
    EXPECT_THAT(backend.take_launches(), ElementsAre(count, count));
}

TEST_F(SeveralSources, WaitOnTheirFirstFramesUntilTheyAreReleased) {
    player.open_all({file(0), file(1)});
    std::this_thread::sleep_for(5 * frame_period);
    ASSERT_TRUE(shows(0, {0, 100, 200}) && shows(1, {0, 100, 200})) << "a later frame took the first one's place";
    player.release();
    EXPECT_TRUE(plays_on(1));
}

TEST_F(SeveralSources, OneThatFailsLeavesTheOthersRunning) {
    files[1].damaged_at = 2;
    player.set_transport({.loop = false});
    player.open_all({{"absent", []() -> Media { throw Error("absent: no such file"); }}, file(1), file(2)});
    player.release();
    ASSERT_TRUE(eventually([&] { return player.status(1).finished && !player.status(0).failure.empty(); }));
    EXPECT_EQ(player.status(0).failure, "absent: no such file");
    EXPECT_EQ(player.status(1).failure, "file: damaged");
    EXPECT_TRUE(plays_on(2));
    EXPECT_EQ(player.status(2).failure, "");
}

TEST_F(SeveralSources, EachHasItsOwnSideInputsAndChainError) {
    player.set_transport({.playing = false});
    player.set_look({.chain = {parse_filter("composite:background=side.png:opacity=0")}});
    player.open_all({file(0, 7), file(1, std::nullopt), file(2, 9)});
    EXPECT_TRUE(shows(0, {7, 100, 200}));
    EXPECT_TRUE(shows(2, {9, 100, 200}));
    ASSERT_TRUE(eventually([&] { return !player.status(1).chain_error.empty(); }));
    EXPECT_THAT(player.status(1).chain_error, HasSubstr("side.png is missing"));
    EXPECT_FALSE(player.take_picture(1));
    EXPECT_EQ(player.status(0).chain_error, "");
}

TEST_F(SeveralSources, ASlowSeekMovesOnlyTheSelectedOneAndHoldsUpNoOther) {
    open_paused();
    player.select(1, false);
    {
        const std::lock_guard slow_seek(files[1].seek_gate);
        player.seek(50 * frame_period);
        ASSERT_TRUE(eventually([&] { return files[1].seeks == 1; }));
        player.set_transport({});
        EXPECT_TRUE(plays_on(0));
        player.set_transport({.playing = false});
    }
    EXPECT_TRUE(shows(1, {50, 100, 200}));
    EXPECT_EQ(files[0].seeks + files[2].seeks, 0);
    EXPECT_FALSE(player.status(2).transport.playing);
}

TEST_F(SeveralSources, OnlyTheSelectedOneIsHeardComparedAndTapped) {
    open_paused();
    player.select(1, false);
    player.seek(50 * frame_period);
    ASSERT_TRUE(shows(1, {50, 100, 200}));
    const auto tapped = std::make_shared<Channel<int>>(1);
    const auto take = [tapped](const Frame& frame) { tapped->push_newest(frame.planes[0].data[0]); };
    player.set_look(
        {.chain = swapped("bgr"), .reference = Chain{}, .taps = {{{}, {.format = PixelFormat::rgbx}, take, true}}});
    ASSERT_TRUE(shows(0, {200, 100, 0}) && shows(1, {200, 100, 50}) && shows(2, {200, 100, 0}));
    EXPECT_TRUE(pictures[1].reference && !pictures[0].reference && !pictures[2].reference);
    EXPECT_EQ(tapped->try_pop(), 50);

    player.set_transport({});
    ASSERT_TRUE(eventually([&] { return sounds[1].playing.load(); }) && plays_on(2));
    EXPECT_FALSE(sounds[0].playing || sounds[2].playing);
    player.select(2, false);
    EXPECT_TRUE(eventually([&] { return sounds[2].playing && !sounds[1].playing; }));
}

TEST_F(SeveralSources, ThoseOutOfSightAreFilteredOnlyWhenTheyReturn) {
    open_paused();
    player.select(0, true);
    player.set_look({.chain = swapped("bgr")});
    ASSERT_TRUE(shows(0, {200, 100, 0}));
    EXPECT_FALSE(player.take_picture(1));
    player.select(0, false);
    EXPECT_TRUE(shows(1, {200, 100, 0}));
}

TEST_F(SeveralSources, ComeAndGo) {
    open_paused();
    player.select(2, false);
    player.close_selected();
    EXPECT_EQ(player.sources(), 2);
    EXPECT_EQ(player.selected(), 1);
    player.add({"again", file(2).open});
    EXPECT_TRUE(eventually([&] { return player.status().input == "again"; }));
    EXPECT_EQ(player.selected(), 2);
}

}  // namespace
}  // namespace filterdeck
