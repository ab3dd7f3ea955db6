#include "ui/chain/slider_scale.hpp"

#include <algorithm>
#include <cmath>

namespace filterdeck {

double number_in(const Value& value, double unset) {
    if (const int* whole = std::get_if<int>(&value)) return *whole;
    const double* number = std::get_if<double>(&value);
    return number != nullptr ? *number : unset;
}

SliderScale::SliderScale(const Parameter& parameter)
    : minimum_(parameter.minimum),
      maximum_(parameter.maximum),
      resting_(number_in(parameter.default_value, parameter.typical)) {
    if (minimum_ > 0 && minimum_ < 1 && maximum_ >= 50 * minimum_) {
        curve_ = Curve::logarithmic;
    } else if (minimum_ >= 0 && maximum_ >= 60 && resting_ <= maximum_ / 4) {
        curve_ = Curve::square;
    }
}

bool SliderScale::usable() const {
    return maximum_ - minimum_ < 1e6;
}

float SliderScale::share_of(double value) const {
    value = std::clamp(value, minimum_, maximum_);
    if (curve_ == Curve::logarithmic)
        return static_cast<float>(std::log(value / minimum_) / std::log(maximum_ / minimum_));
    const double share = (value - minimum_) / (maximum_ - minimum_);
    return static_cast<float>(curve_ == Curve::square ? std::sqrt(share) : share);
}

double SliderScale::value_at(float share) const {
    if (share > 0 && share < 1 && std::abs(share - share_of(resting_)) < 0.01F) return resting_;
    const double span = maximum_ - minimum_;
    const double value = curve_ == Curve::logarithmic
                             ? minimum_ * std::pow(maximum_ / minimum_, share)
                             : minimum_ + span * (curve_ == Curve::square ? share * share : share);
    const double resolution = curve_ == Curve::linear ? span / 100 : std::max(value / 20, 1e-4);
    const double per_unit = std::pow(10, std::max(-std::floor(std::log10(resolution)), 0.0));
    return std::clamp(std::round(value * per_unit) / per_unit + 0.0, minimum_, maximum_);
}

}  // namespace filterdeck
