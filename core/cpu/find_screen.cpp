#include <array>

#include "core/cpu/block.hpp"
#include "core/cpu/run.hpp"
#include "core/cpu/simd.hpp"
#include "core/pixel/screen_vote.hpp"

namespace filterdeck::cpu {
namespace {

FILTERDECK_VECTORIZED Rgba elect(const Block& samples) {
    Block hues;
    for (int index = 0; index < screen_samples; ++index) {
        const Voter voter = voter_for(index, samples.pixel(index));
        hues.set(index, Rgba{voter.hue, voter.weight});
    }
    std::array<float, screen_samples> support{};
    for (int other = 0; other < screen_samples; ++other) {
        const Voter voter{hues.color(other), hues.alpha[other]};
        for (int index = 0; index < screen_samples; ++index) support[index] += voter.support_for(hues.color(index));
    }
    ScreenTally tally;
    for (int index = 0; index < screen_samples; ++index)
        tally.add(samples.color(index), hues.alpha[index], support[index]);
    return tally.result();
}

}  // namespace

void run(const FindScreen& /*op*/, const Job& job) {
    static_assert(screen_samples <= Block::capacity);
    Block samples;
    Block one;
    one.count = 1;
    for (int index = 0; index < screen_samples; ++index) {
        load_block(job.source, screen_sample_position(index, job.source.size()), one);
        samples.set(index, one.pixel(0));
    }
    one.set(0, elect(samples));
    store_block(one, job.target, {});
}

}  // namespace filterdeck::cpu
