#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "app/media/ffmpeg.hpp"
#include "app/media/loss_watch.hpp"
#include "app/media/paths.hpp"
#include "app/media/splicer.hpp"
#include "app/media/standard_input.hpp"

namespace filterdeck {

/// Where and how an input is broken.
struct Damage {
    Time time{};
    std::string cause{};
};

/// The packets of a file, URL or standard input that has video, timed in nanoseconds from its start.
class Demuxer {
public:
    /// Once `stop` is true it acts as after interrupt().
    explicit Demuxer(std::string input, const std::atomic<bool>* stop = nullptr);

    const std::string& input() const { return input_; }
    const std::string& name() const { return name_; }
    InputKind kind() const { return kind_; }
    bool seekable() const;

    /// These are void after rewind().
    AVFormatContext& format() const { return *format_; }
    AVStream& video() const { return *format_->streams[video_index_]; }

    /// A timestamp of the container, such as a chapter's, as a time from the start.
    Time time_of(std::int64_t timestamp, AVRational base) const { return to_time(timestamp, base) - origin_; }

    /// The end of the video, if the container can be trusted with it.
    std::optional<Time> stated_duration() const;

    /// Null at the end.
    PacketPtr read();

    /// Goes near the key frame before `time`; some containers miss on either side. False if it cannot.
    bool seek(Time time);

    /// Goes to the very start, by opening the input again.
    void rewind();

    /// True if the index shows that no key frame lies after `from` and up to `to`.
    bool no_key_frame_between(Time from, Time to) const;

    /// Whether the container is a broadcast one, whose clock may jump.
    bool may_jump() const { return (format_->iformat->flags & AVFMT_TS_DISCONT) != 0; }

    /// Whether the clock has jumped, so that times can be had only by reading from the start.
    bool has_jumped() const { return splicer_.has_jumped(); }

    const std::optional<Damage>& damage() const { return damage_; }

    /// Any thread may end the reading for good.
    void interrupt() { interrupted_ = true; }
    bool interrupted() const { return interrupted_ || (stop_ && *stop_); }

private:
    static int should_stop(void* self);
    void start_waiting();
    void open();
    void probe();
    void retime(AVPacket& packet);
    void note_damage(const std::string& cause);
    void note_loss(const AVPacket& packet);
    void note_end(int result);
    bool ends_early() const;
    void forget_place();

    std::string input_;
    std::string name_;
    InputKind kind_;
    const std::atomic<bool>* stop_;
    std::atomic<bool> interrupted_ = false;
    std::atomic<std::chrono::steady_clock::time_point> deadline_ = std::chrono::steady_clock::time_point::max();
    AVIOInterruptCB interrupt_{should_stop, this};
    IoPtr standard_input_;
    std::unique_ptr<AVFormatContext, FreeWith<avformat_close_input>> format_;
    int video_index_ = 0;
    Time origin_{};
    Time reached_{};                  ///< The latest video packet's time.
    std::int64_t last_position_ = 0;  ///< In the file, of the latest packet.
    int last_size_ = 0;

    Splicer splicer_;
    LossWatch losses_;
    std::string probe_complaint_;
    std::optional<Damage> damage_;
};

}  // namespace filterdeck
