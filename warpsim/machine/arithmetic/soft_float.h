// IEEE 754 arithmetic for any format and rounding mode, without touching the
// host's floating-point environment. Operands are doubles, which hold every
// format's values exactly; results are the bits of the format asked for.
#pragma once

#include <cstdint>

#include "machine/arithmetic/families.h"

namespace warpsim::machine::arithmetic {

enum class Rounding : std::uint8_t {
  nearest_even,
  toward_zero,
  down,
  up,
  nearest_away,
};

struct Format {
  int exponent_bits;
  int fraction_bits;

  constexpr int width() const { return 1 + exponent_bits + fraction_bits; }
  constexpr int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  constexpr u64 sign() const { return u64{1} << (width() - 1); }
  constexpr u64 smallest_normal() const { return u64{1} << fraction_bits; }
  constexpr u64 one() const { return bias() * smallest_normal(); }
  constexpr u64 infinity() const { return sign() - smallest_normal(); }
  constexpr u64 quiet_bit() const { return smallest_normal() / 2; }
  constexpr u64 magnitude(u64 bits) const { return bits & (sign() - 1); }
  constexpr bool is_nan(u64 bits) const { return magnitude(bits) > infinity(); }
  constexpr bool operator==(const Format&) const = default;
};

inline constexpr Format binary16{5, 10};
inline constexpr Format bfloat16{8, 7};
inline constexpr Format binary32{8, 23};
inline constexpr Format binary64{11, 52};

// Where a result goes and how it gets there.
struct Target {
  Format format;
  Rounding rounding = Rounding::nearest_even;
  // Results too small to be normal, even once rounded, become zero.
  bool flushes = false;
};

// A NaN keeps its sign and the top of its payload, through both of these.
double to_double(u64 bits, Format format);
u64 from_double(double value, Target target);

u64 from_integer(u64 magnitude, bool negative, Target target);

// Each is rounded once. Which NaN comes out is not specified.
u64 rounded_fma(double a, double b, double c, Target target);
u64 rounded_quotient(double a, double b, Target target);
u64 rounded_root(double a, Target target);

double to_integral(double value, Rounding rounding);

}  // namespace warpsim::machine::arithmetic
