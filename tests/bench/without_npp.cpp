#include "tests/bench/peer.hpp"

namespace filterdeck::bench {

std::unique_ptr<Peer> make_npp_peer(Backend& /*backend*/, Queue& /*queue*/) {
    return nullptr;
}

}  // namespace filterdeck::bench
