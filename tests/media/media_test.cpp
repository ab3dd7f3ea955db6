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
