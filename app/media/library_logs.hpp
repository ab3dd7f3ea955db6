#pragma once

namespace filterdeck {

/// Whether FFmpeg, OpenCV and the sound system write their own logs. Call it before any thread starts.
void show_library_logs(bool shown);
bool library_logs_shown();

}  // namespace filterdeck
