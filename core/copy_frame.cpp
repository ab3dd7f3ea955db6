#include "core/copy_frame.hpp"

namespace filterdeck {

void copy_frame(Queue& queue, const Frame& from, const Frame& to) {
    const int planes = describe(from.format).planes;
    for (int plane = 0; plane < planes;) {
        // Planes that carry on where the last one ends, as NV12's do, go as one transfer.
        const int first = plane;
        Size extent = plane_extent(from.format, first, from.size);
        const auto carries_on = [&](const Frame& frame) {
            const Plane& start = frame.planes[first];
            return frame.planes[plane].pitch == start.pitch &&
                   frame.planes[plane].data == start.data + static_cast<std::ptrdiff_t>(start.pitch) * extent.height;
        };
        while (++plane < planes && carries_on(from) && carries_on(to) &&
               plane_extent(from.format, plane, from.size).width == extent.width) {
            extent.height += plane_extent(from.format, plane, from.size).height;
        }
        queue.copy(from.planes[first], to.planes[first], extent);
    }
}

}  // namespace filterdeck
