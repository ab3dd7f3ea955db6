#pragma once

#include <string>
#include <vector>

#include "app/media/input.hpp"

namespace filterdeck {

class Demuxer;

struct Fact {
    std::string label;
    std::string text;
};

/// An input's upright size, rate, colour, decoder and tracks, for people.
std::vector<Fact> describe_input(const std::string& input, Backend& backend, const SourceOptions& options);

/// Which decoder files get, and why.
std::string describe_decoding(Backend& backend, const SourceOptions& options);

/// What an input holds that could show what the filters hide, in words; empty if nothing.
std::string describe_private_parts(const Demuxer& input);

}  // namespace filterdeck
