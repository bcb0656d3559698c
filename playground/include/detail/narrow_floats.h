// What the host uses in place of cvt for floats of 16 bits. `fraction` is the
// number of bits after the point: 10 in a half, and 7 in a bfloat16.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace __cuda_detail {

enum class Rounding { rn, rz, ru, rd };

template <class Real>
Real to_whole(Real value, Rounding rounding) {
  if (rounding == Rounding::rn) return std::rint(value);
  if (rounding == Rounding::rz) return std::trunc(value);
  return rounding == Rounding::ru ? std::ceil(value) : std::floor(value);
}

template <int fraction>
struct NarrowFormat {
  static constexpr int least_exponent = 2 - (1 << (14 - fraction));
  static constexpr int infinity = 0x7FFF >> fraction << fraction;

  template <class Number>
  static unsigned short narrow(Number number, Rounding rounding) {
    // A double would round some 64-bit integers a first time.
    const std::conditional_t<std::is_integral_v<Number> && sizeof(Number) == 8,
                             long double, double>
        value = number;
    if (std::isnan(value)) return 0x7FFF;
    const int sign = std::signbit(value) ? 0x8000 : 0;
    if (std::isinf(value)) return sign | infinity;
    const int exponent = std::max(std::ilogb(value), least_exponent);
    // A carry out of the fraction lands in the exponent, where it belongs.
    const int magnitude =
        ((exponent - least_exponent) << fraction) +
        static_cast<int>(std::abs(
            to_whole(std::ldexp(value, fraction - exponent), rounding)));
    const bool may_overflow = rounding == Rounding::rn ||
                              rounding == (sign ? Rounding::rd : Rounding::ru);
    return sign | std::min(magnitude, may_overflow ? infinity : infinity - 1);
  }

  static float widen(unsigned short bits) {
    const int magnitude = bits & 0x7FFF;
    if (magnitude > infinity) return __builtin_bit_cast(float, 0x7FFFFFFF);
    const int steps = std::max((magnitude >> fraction) - 1, 0);
    const float value =
        magnitude == infinity
            ? INFINITY
            : std::ldexp(static_cast<float>(magnitude - (steps << fraction)),
                         least_exponent + steps - fraction);
    return bits == magnitude ? value : -value;
  }
};

template <class Integer>
Integer saturated(float value, Rounding rounding) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(value)) return sizeof(Integer) == 8 ? Integer(1ULL << 63) : 0;
  const double whole = to_whole<double>(value, rounding);
  if (whole >= static_cast<double>(Limits::max())) return Limits::max();
  return whole <= Limits::min() ? Limits::min() : static_cast<Integer>(whole);
}

}  // namespace __cuda_detail
