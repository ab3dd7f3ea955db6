#include "tests/media/media_test.hpp"

#include "core/error.hpp"

namespace filterdeck::test {

std::unique_ptr<Source> MediaTest::open(const std::string& input, DecoderChoice decoder) const {
    return open_source(input, backend(), {.decoder = decoder, .real_time = false});
}

HostImage MediaTest::show(const Frame& frame) const {
    if (!pipeline_) pipeline_.emplace(backend(), nullptr, 1);
    pipeline_->submit(frame, {});
    return download(pipeline_->collect().picture.view);
}

std::vector<Shown> MediaTest::play(Source& source, std::size_t most) const {
    std::vector<Shown> shown;
    while (shown.size() < most) {
        const std::optional<Frame> frame = source.read();
        if (!frame) break;
        shown.push_back({std::chrono::duration<double>(frame->time).count(), show(*frame)});
    }
    return shown;
}

std::vector<int> MediaTest::numbers_played(const std::string& input) const {
    std::vector<int> numbers;
    for (const Shown& frame : play(*open(input))) numbers.push_back(number_in(frame.picture));
    return numbers;
}

std::size_t MediaTest::expect_same_frames(Source& source, Source& expected, std::size_t most) const {
    std::size_t count = 0;
    for (; count < most; ++count) {
        const std::vector<Shown> got = play(source, 1);
        const std::vector<Shown> wanted = play(expected, 1);
        EXPECT_EQ(got.size(), wanted.size()) << "frame " << count;
        if (got.empty() || wanted.empty()) break;
        EXPECT_NEAR(got[0].time, wanted[0].time, 1e-6) << "frame " << count;
        EXPECT_TRUE(got[0].picture == wanted[0].picture) << "frame " << count;
    }
    return count;
}

void MediaTest::expect_exact_seeks(const std::string& clip, std::size_t count, DecoderChoice decoder) const {
    SCOPED_TRACE(clip);
    const std::vector<Shown> in_order = play(*open(clip, decoder));
    ASSERT_EQ(in_order.size(), count);
    const auto source = open(clip, decoder);
    const auto expect_frame = [&](Time time, std::size_t index) {
        source->seek(time);
        const std::vector<Shown> shown = play(*source, 2);
        ASSERT_EQ(shown.size(), index + 1 < count ? 2 : 1) << "frame " << index;
        for (std::size_t next = 0; next < shown.size(); ++next) {
            EXPECT_EQ(shown[next].time, in_order[index + next].time) << "frame " << index;
            EXPECT_TRUE(shown[next].picture == in_order[index + next].picture) << "frame " << index;
        }
    };
    for (std::size_t step = 1; step <= count; step += 2) {
        const std::size_t index = step * 23 % count;
        expect_frame(at(in_order[index].time), index);
        if (index > 0) expect_frame(at(in_order[index].time) - Time(1), index - 1);
    }
    expect_frame(at(1000), count - 1);
    expect_frame({}, 0);
}

ExportResult MediaTest::render(const std::string& input, const std::string& output, ExportSettings settings) const {
    settings.input = input;
    settings.output = output;
    settings.overwrite = true;
    settings.source.decoder = DecoderChoice::nvdec;
    return Export(backend(), settings).run();
}

std::string error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

}  // namespace filterdeck::test
