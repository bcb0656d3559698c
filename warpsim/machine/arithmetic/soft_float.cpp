#include "machine/arithmetic/soft_float.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace warpsim::machine::arithmetic {
namespace {

// digits * 2^exponent. Where digits were lost, the lowest bit is set.
struct Unrounded {
  bool negative;
  u128 digits;
  int exponent;
};

int length_of(u128 digits) {
  const auto high = static_cast<u64>(digits >> 64);
  return high != 0 ? 128 - std::countl_zero(high)
                   : 64 - std::countl_zero(static_cast<u64>(digits));
}

// The same number with another exponent.
Unrounded rescaled(Unrounded number, int exponent) {
  const int shift = std::min(exponent - number.exponent, 127);
  if (shift <= 0) return {number.negative, number.digits << -shift, exponent};
  const u128 kept = number.digits >> shift;
  const bool lost = kept << shift != number.digits;
  return {number.negative, kept | (lost ? 1 : 0), exponent};
}

Unrounded with_length(Unrounded number, int length) {
  return rescaled(number, number.exponent + length_of(number.digits) - length);
}

// `value` is finite.
Unrounded unpack(double value) {
  const auto bits = std::bit_cast<u64>(value);
  const auto biased = static_cast<int>(binary64.magnitude(bits) >> 52);
  const u64 hidden = biased != 0 ? binary64.smallest_normal() : 0;
  return {std::signbit(value), (bits & low_ones(52)) | hidden,
          std::max(biased, 1) - binary64.bias() - 52};
}

bool rounds_outward(Rounding rounding, bool negative) {
  return rounding == (negative ? Rounding::down : Rounding::up);
}

bool rounds_to_nearest(Rounding rounding) {
  return rounding == Rounding::nearest_even ||
         rounding == Rounding::nearest_away;
}

// The magnitude as a whole number of 2^unit.
u64 round_to_units(Unrounded number, int unit, Rounding rounding) {
  const auto quarters = static_cast<u64>(rescaled(number, unit - 2).digits);
  u64 push = rounds_outward(rounding, number.negative) ? 3 : 0;
  if (rounding == Rounding::nearest_even) push = 1 + (quarters / 4 & 1);
  if (rounding == Rounding::nearest_away) push = 2;
  return (quarters + push) / 4;
}

u64 pack(Unrounded number, Target target) {
  const Format format = target.format;
  const u64 sign = number.negative ? format.sign() : 0;
  if (number.digits == 0) return sign;

  const int precision = format.fraction_bits + 1;
  const int least_unit = 2 - format.bias() - precision;
  int unit = number.exponent + length_of(number.digits) - precision;
  if (target.flushes && unit < least_unit) {
    const bool carries =
        round_to_units(number, unit, target.rounding) >> precision != 0;
    if (!carries || unit + 1 < least_unit) return sign;
  }
  unit = std::max(unit, least_unit);

  // The hidden bit, and a carry out of rounding, add to the exponent's field.
  const u64 field = std::min(unit - least_unit, 2 * format.bias());
  const u64 magnitude = (field << format.fraction_bits) +
                        round_to_units(number, unit, target.rounding);
  if (magnitude < format.infinity()) return sign | magnitude;
  const bool reaches_infinity = rounds_to_nearest(target.rounding) ||
                                rounds_outward(target.rounding, sign != 0);
  return sign | (format.infinity() - (reaches_infinity ? 0 : 1));
}

Unrounded sum(Unrounded a, Unrounded b, Rounding rounding) {
  if (a.digits != 0 && b.digits != 0) {
    // There is room for a product, and for a carry above it.
    a = with_length(a, 126);
    b = with_length(b, 126);
    const int exponent = std::max(a.exponent, b.exponent);
    a = rescaled(a, exponent);
    b = rescaled(b, exponent);
  }
  if (a.digits < b.digits) std::swap(a, b);
  if (a.negative == b.negative) {
    a.digits += b.digits;
  } else {
    a.digits -= b.digits;
    if (a.digits == 0) a.negative = rounding == Rounding::down;
  }
  return a;
}

bool is_ordinary(double value) { return std::isfinite(value) && value != 0; }

}  // namespace

double to_double(u64 bits, Format format) {
  if (format == binary64) return std::bit_cast<double>(bits);
  const u64 sign = (bits & format.sign()) != 0 ? binary64.sign() : 0;
  const u64 magnitude = format.magnitude(bits);
  const u64 aligned = sign | magnitude << (52 - format.fraction_bits);
  if (magnitude >= format.infinity()) {
    return std::bit_cast<double>(aligned | binary64.infinity());
  }
  // Multiplying corrects the bias, for subnormals too.
  const u64 scale = static_cast<u64>(2 * binary64.bias() - format.bias()) << 52;
  return std::bit_cast<double>(aligned) * std::bit_cast<double>(scale);
}

u64 from_double(double value, Target target) {
  if (std::isfinite(value)) return pack(unpack(value), target);
  const Format format = target.format;
  const u64 payload =
      (std::bit_cast<u64>(value) & low_ones(52)) >> (52 - format.fraction_bits);
  return (std::signbit(value) ? format.sign() : 0) | format.infinity() |
         (std::isnan(value) ? format.quiet_bit() | payload : 0);
}

u64 from_integer(u64 magnitude, bool negative, Target target) {
  return pack({negative, magnitude, 0}, target);
}

u64 rounded_fma(double a, double b, double c, Target target) {
  if (!std::isfinite(a) || !std::isfinite(b) || !std::isfinite(c)) {
    return from_double(std::fma(a, b, c), target);
  }
  const Unrounded x = unpack(a);
  const Unrounded y = unpack(b);
  const Unrounded product{x.negative != y.negative, x.digits * y.digits,
                          x.exponent + y.exponent};
  return pack(sum(product, unpack(c), target.rounding), target);
}

u64 rounded_quotient(double a, double b, Target target) {
  if (!is_ordinary(a) || !is_ordinary(b)) return from_double(a / b, target);
  const Unrounded x = with_length(unpack(a), 116);
  const Unrounded y = with_length(unpack(b), 53);
  const u128 digits = x.digits / y.digits;
  const bool lost = digits * y.digits != x.digits;
  return pack({x.negative != y.negative, digits | (lost ? 1 : 0),
               x.exponent - y.exponent},
              target);
}

u64 rounded_root(double a, Target target) {
  if (!is_ordinary(a) || a < 0) return from_double(std::sqrt(a), target);
  Unrounded x = with_length(unpack(a), 112);
  x = rescaled(x, x.exponent - (x.exponent & 1));
  // The host's root is within a few units of the whole one.
  u128 root = static_cast<u64>(std::sqrt(static_cast<double>(x.digits)));
  while (root * root < x.digits) ++root;
  while (root * root > x.digits) --root;
  const bool lost = root * root != x.digits;
  return pack({false, root | (lost ? 1 : 0), x.exponent / 2}, target);
}

double to_integral(double value, Rounding rounding) {
  switch (rounding) {
    case Rounding::toward_zero:
      return std::trunc(value);
    case Rounding::down:
      return std::floor(value);
    case Rounding::up:
      return std::ceil(value);
    default:
      return std::nearbyint(value);
  }
}

}  // namespace warpsim::machine::arithmetic
