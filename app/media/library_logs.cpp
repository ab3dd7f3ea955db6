#include "app/media/library_logs.hpp"

#include <cstdlib>
#include <opencv2/core/utils/logger.hpp>

namespace filterdeck {
namespace {

bool logs_shown = false;

}  // namespace

void show_library_logs(bool shown) {
    logs_shown = shown;
    cv::utils::logging::setLogLevel(shown ? cv::utils::logging::LOG_LEVEL_INFO : cv::utils::logging::LOG_LEVEL_SILENT);
    // The SVT-AV1 encoder writes past FFmpeg's log.
    if (!shown) setenv("SVT_LOG", "0", 0);
}

bool library_logs_shown() {
    return logs_shown;
}

}  // namespace filterdeck
