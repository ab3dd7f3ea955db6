#pragma once

#include <gmock/gmock.h>

#include <climits>

#include "app/media/export.hpp"
#include "core/pipeline/pipeline.hpp"
#include "tests/media/kit/clips.hpp"
#include "tests/support/backend_test.hpp"

namespace filterdeck::test {

/// A frame as the window would show it.
struct Shown {
    double time = 0;
    HostImage picture;
};

/// Works in a scratch folder. On the CUDA back end it asks for NVDEC, whatever the size.
class MediaTest : public BackendTest {
protected:
    std::unique_ptr<Source> open(const std::string& input, DecoderChoice decoder = DecoderChoice::nvdec) const;
    HostImage show(const Frame& frame) const;
    HostImage first_picture(const std::string& input) const { return show(open(input)->read().value()); }
    std::vector<Shown> play(Source& source, std::size_t most = INT_MAX) const;
    std::vector<int> numbers_played(const std::string& input) const;

    /// Expects the same pictures at the same times, and gives how many it compared.
    std::size_t expect_same_frames(Source& source, Source& expected, std::size_t most = INT_MAX) const;

    /// Seeks all over a clip, and expects each time the frame and the time that reading in order gave.
    void expect_exact_seeks(const std::string& clip, std::size_t count,
                            DecoderChoice decoder = DecoderChoice::nvdec) const;

    /// Overwrites the output.
    ExportResult render(const std::string& input, const std::string& output, ExportSettings settings = {}) const;

    ScratchFolder folder;

private:
    mutable std::optional<Pipeline> pipeline_;
};

inline Time at(double seconds) {
    return std::chrono::round<Time>(std::chrono::duration<double>(seconds));
}

/// The message of the Error that `action` throws; empty if it throws none.
std::string error_of(const std::function<void()>& action);

}  // namespace filterdeck::test
