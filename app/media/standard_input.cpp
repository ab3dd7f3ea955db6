#include "app/media/standard_input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "core/error.hpp"

namespace filterdeck {
namespace {

constexpr int buffer_bytes = 1 << 20;
constexpr int poll_milliseconds = 50;

int read_when_ready(void* opaque, std::uint8_t* buffer, int size) {
    const auto& interrupt = *static_cast<const AVIOInterruptCB*>(opaque);
    while (interrupt.callback(interrupt.opaque) == 0) {
        pollfd input{STDIN_FILENO, POLLIN, 0};
        if (poll(&input, 1, poll_milliseconds) <= 0) continue;
        const ssize_t count = read(STDIN_FILENO, buffer, size);
        if (count >= 0) return count > 0 ? static_cast<int>(count) : AVERROR_EOF;
        if (errno != EINTR && errno != EAGAIN) return AVERROR(errno);
    }
    return AVERROR_EXIT;
}

}  // namespace

void FreeIo::operator()(AVIOContext* io) const {
    av_freep(&io->buffer);
    avio_context_free(&io);
}

IoPtr open_standard_input(AVIOInterruptCB& interrupt) {
    if (isatty(STDIN_FILENO) != 0) throw Error("cannot open standard input: it is a terminal, so pipe a video into it");
    // Raw frames pass a larger pipe with far fewer context switches. What is not a pipe refuses, harmlessly.
    fcntl(STDIN_FILENO, F_SETPIPE_SZ, buffer_bytes);
    auto* buffer = static_cast<std::uint8_t*>(allocated(av_malloc(buffer_bytes)));
    return IoPtr(allocated(avio_alloc_context(buffer, buffer_bytes, 0, &interrupt, read_when_ready, nullptr, nullptr)));
}

}  // namespace filterdeck
