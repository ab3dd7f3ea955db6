#pragma once

#include "tests/bench/peer.hpp"
#include "tests/bench/report.hpp"
#include "tests/bench/rig.hpp"

namespace filterdeck::bench {

/// Times whole chains: from pinned memory and back, from NV12 to NV12 on the device, and over a batch.
void measure_pipelines(Rig& rig, Peer* peer, const Report& report);

}  // namespace filterdeck::bench
