#pragma once

#include <cstdint>

#include "core/parameter.hpp"

namespace filterdeck {

/// How a number's range lies along a slider: a wide range gives most room to its small values.
class SliderScale {
public:
    explicit SliderScale(const Parameter& parameter);

    /// False for a range so wide that only typing makes sense.
    bool usable() const;

    /// The default, or where an unset value rests.
    double resting() const { return resting_; }

    float share_of(double value) const;

    /// A number as round as the slider's resolution allows.
    double value_at(float share) const;

private:
    enum class Curve : std::uint8_t { linear, square, logarithmic };

    double minimum_;
    double maximum_;
    double resting_;
    Curve curve_ = Curve::linear;
};

/// The value of an integer or a number, or `unset`.
double number_in(const Value& value, double unset);

}  // namespace filterdeck
