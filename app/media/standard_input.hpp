#pragma once

#include "app/media/ffmpeg.hpp"

namespace filterdeck {

struct FreeIo {
    void operator()(AVIOContext* io) const;
};
using IoPtr = std::unique_ptr<AVIOContext, FreeIo>;

/// Reads standard input. Unlike FFmpeg's own reader, it heeds `interrupt`, which must outlive it, while it waits.
IoPtr open_standard_input(AVIOInterruptCB& interrupt);

}  // namespace filterdeck
