#include <opencv2/core.hpp>

#include "core/cpu/mat.hpp"
#include "core/cpu/run.hpp"
#include "core/cpu/tiles.hpp"

namespace filterdeck::cpu {

void run(const Orient& op, const Job& job) {
    const Size size = job.target.size();
    for_each_tile(size, op.transpose ? Size{128, 128} : band, [&](Rect area) {
        const cv::Mat target = as_mat(job.target.part(area));
        if (op.flip_x) area.x = size.width - area.x - area.width;
        if (op.flip_y) area.y = size.height - area.y - area.height;
        cv::Mat pixels = as_mat(job.source.part(op.transpose ? Rect{area.y, area.x, area.height, area.width} : area));
        if (op.transpose) {
            cv::transpose(pixels, target);
            pixels = target;
        }
        if (op.flip_x || op.flip_y) {
            cv::flip(pixels, target, !op.flip_x ? 0 : op.flip_y ? -1 : 1);
        } else if (!op.transpose) {
            pixels.copyTo(target);
        }
    });
}

}  // namespace filterdeck::cpu
