#include "tests/media/media_test.hpp"

#include "core/error.hpp"
#include "core/pipeline/pipeline.hpp"

namespace filterdeck::test {

std::unique_ptr<Source> MediaTest::open(const std::string& input, DecoderChoice decoder) const {
    return open_source(input, backend(), {.decoder = decoder, .real_time = false});
}

HostImage MediaTest::show(const Frame& frame) const {
    Pipeline pipeline(backend(), nullptr, 1);
    pipeline.submit(frame, {});
    return download(pipeline.collect().picture.view);
}

std::vector<Shown> MediaTest::play(Source& source, std::size_t most) const {
    Pipeline pipeline(backend(), nullptr, 1);
    std::vector<Shown> shown;
    while (shown.size() < most) {
        const std::optional<Frame> frame = source.read();
        if (!frame) break;
        pipeline.submit(*frame, {});
        shown.push_back(
            {std::chrono::duration<double>(frame->time).count(), download(pipeline.collect().picture.view)});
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
