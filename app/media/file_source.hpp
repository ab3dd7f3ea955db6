#pragma once

#include <deque>

#include "app/media/color_space.hpp"
#include "app/media/video_reader.hpp"
#include "core/source.hpp"

namespace filterdeck {

/// A video or still read through FFmpeg: a file, a URL or standard input.
class FileSource final : public Source {
public:
    /// Decodes the first frame, so that info() is true to it. `host` is a pool of the back end's host memory.
    FileSource(const std::string& input, Backend& backend, BufferPool host, const SourceOptions& options);

    SourceInfo info() const override;
    std::optional<Frame> read() override;
    void seek(Time time) override;
    void interrupt() override { reader_.demuxer().interrupt(); }

    /// Where the input broke, if it did so before `time`; else empty. read() throws the same at the end.
    std::string damage_before(Time time) const;

    VideoReader& reader() { return reader_; }
    const ColorSpace& color_space() const { return color_space_; }

private:
    bool look_ahead(std::size_t frames);
    void restart_before(Time time);
    Frame describe_frame(const AVFrame& picture);
    Frame copied_on_device(const AVFrame& picture, Frame frame);
    Frame on_host(AvFramePtr picture, Frame frame);

    Backend& backend_;
    BufferPool host_;
    BufferPool device_;
    std::unique_ptr<Queue> queue_;
    VideoReader reader_;
    std::deque<AvFramePtr> ahead_;
    Orient orientation_;
    Time first_time_{};
    SourceInfo info_;
    ColorSpace color_space_;
};

}  // namespace filterdeck
