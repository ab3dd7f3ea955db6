#pragma once

#include <cstdint>
#include <initializer_list>

namespace filterdeck::test {

/// SplitMix64. Unlike <random>'s distributions, it gives the same cases with every standard library.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t bits() {
        std::uint64_t value = state_ += 0x9E3779B97F4A7C15;
        value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
        value = (value ^ value >> 27) * 0x94D049BB133111EB;
        return value ^ value >> 31;
    }

    /// Both ends included.
    int between(int least, int greatest) { return least + static_cast<int>(bits() % (greatest - least + 1)); }
    float real(float least, float greatest) { return least + (greatest - least) * (between(0, 1 << 20) / 0x1p20F); }
    bool one_in(int count) { return between(1, count) == 1; }

    template <class Value>
    Value pick(std::initializer_list<Value> values) {
        return values.begin()[bits() % values.size()];
    }

private:
    std::uint64_t state_;
};

}  // namespace filterdeck::test
