// What the host passes to a custom filter's kernel. The host compiler and NVRTC both read this.
#pragma once

namespace filterdeck::custom {

inline constexpr int block_width = 64;
inline constexpr int block_height = 4;
inline constexpr int rows_per_thread = 4;
inline constexpr int max_tasks = 16;
inline constexpr int max_values = 96;
inline constexpr int time_limit_seconds = 5;

/// A Job.
struct Task {
    const unsigned char* source;
    unsigned char* target;
    int source_pitch, target_pitch;
    int width, height;             ///< Of the source.
    int left, top, right, bottom;  ///< The target's place in it.
};

/// In host memory, which can still be read when the GPU has failed.
struct Log {
    unsigned started, ended;  ///< The numbers of launches.
    unsigned timed_out;
};

struct Arguments {
    Task tasks[max_tasks];
    float values[max_values];
    float seconds;
    unsigned opaque_bits;  ///< Set in every pixel that is written, and in the constant border.
    unsigned launch;
    unsigned* blocks_done;
    Log* log;
};

}  // namespace filterdeck::custom
