#include "app/media/cudacodec/run_thread.hpp"

namespace filterdeck {

RunThread::RunThread(const DecodeRun& decode, const CodedFormat& format)
    : thread_([this, decode, format] {
          try {
              decode(format, *this);
          } catch (const std::exception& error) {
              failure_ = error.what();
          }
          change([this] { stopped_ = true; });
      }) {}

RunThread::~RunThread() {
    close();
    thread_.join();
}

void RunThread::change(const std::function<void()>& edit) {
    const std::lock_guard lock(mutex_);
    edit();
    changed_.notify_all();
}

void RunThread::send(PacketPtr packet) {
    change([&] { packets_.push_back(std::move(packet)); });
}

void RunThread::end() {
    change([this] { ended_ = true; });
}

void RunThread::close() {
    change([this] { closed_ = true; });
}

AvFramePtr RunThread::receive() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return frame_ || stopped_ || (packets_.empty() && !ended_); });
    changed_.notify_all();
    return std::move(frame_);
}

bool RunThread::finished() const {
    const std::lock_guard lock(mutex_);
    return stopped_ && !frame_;
}

const AVPacket* RunThread::next_packet() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return !packets_.empty() || ended_ || closed_; });
    if (packets_.empty() || closed_) return nullptr;
    in_use_ = std::move(packets_.front());
    packets_.pop_front();
    changed_.notify_all();
    return in_use_.get();
}

bool RunThread::give(AvFramePtr frame) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return !frame_ || closed_; });
    if (closed_) return false;
    frame_ = std::move(frame);
    changed_.notify_all();
    return true;
}

}  // namespace filterdeck
