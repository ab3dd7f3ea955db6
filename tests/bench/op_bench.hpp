#pragma once

#include "tests/bench/peer.hpp"
#include "tests/bench/report.hpp"
#include "tests/bench/rig.hpp"

namespace filterdeck::bench {

/// What kind of frame a case runs on.
struct Variant {
    std::string_view name;
    Layout layout = Layout::rgbx;
    bool region = false;  ///< Only a small part of the frame is filtered.
};

/// Checks an op against the reference, then times it, the peer (which may be null) and the floor.
Row measure_op(Rig& rig, Peer* peer, const Case& chosen, Size size, const Variant& variant);

/// The time of the peer's fastest form, or 0. `make_job` gives each turn's job for a form's layout.
double time_peer(Rig& rig, Peer* peer, const Op& op, Layout layout,
                 const std::function<Job(Layout, std::size_t turn)>& make_job);

}  // namespace filterdeck::bench
