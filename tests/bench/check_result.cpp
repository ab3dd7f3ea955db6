#include "tests/bench/check_result.hpp"

#include "core/error.hpp"
#include "tests/support/host_image.hpp"
#include "tests/support/reference/compare.hpp"

namespace filterdeck::bench {

void check_result(Queue& queue, const Op& op, const Job& job, const std::optional<Op>& imitated) {
    queue.run(op, {&job, 1});
    const test::HostImage source = test::download(queue, job.source);
    const test::HostImage target = test::download(queue, job.target);
    const test::HostImage second = job.second.data ? test::download(queue, job.second) : test::HostImage{};
    const Job on_host{source.view(), target.view(), job.origin, second.view()};

    constexpr int side = 12;
    const Size room{job.target.width - side, job.target.height - side};
    for (const int fifth : {0, 2, 5}) {
        const std::string fault = test::find_fault(imitated.value_or(op), on_host,
                                                   {room.width * fifth / 5, room.height * fifth / 5, side, side});
        if (!fault.empty()) throw Error("a wrong result: " + fault);
    }
}

}  // namespace filterdeck::bench
