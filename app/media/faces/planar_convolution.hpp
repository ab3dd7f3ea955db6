#pragma once

namespace filterdeck {

/// Has the nets that OpenCV loads from now on use our code for convolutions that mix all channels. YuNet's have so few
/// channels that OpenCV's own spends most of its time rearranging them.
void use_planar_convolutions();

}  // namespace filterdeck
