// What PTX's modifiers and the GPU's habits add to IEEE 754.
#pragma once

#include <cmath>
#include <initializer_list>

#include "machine/arithmetic/families.h"
#include "machine/arithmetic/soft_float.h"

namespace warpsim::machine::arithmetic {

// Of one element, for the types that hold two.
constexpr Format format_of(Type type) {
  if (type == Type::f16 || type == Type::f16x2) return binary16;
  if (type == Type::bf16 || type == Type::bf16x2) return bfloat16;
  return type == Type::f64 ? binary64 : binary32;
}

constexpr bool holds_two(Type type) {
  return type == Type::f16x2 || type == Type::bf16x2;
}

// The only NaN that arithmetic narrower than double precision gives.
constexpr u64 canonical_nan(Format format) { return format.sign() - 1; }

inline float canonical(float value) {
  constexpr auto nan = static_cast<u32>(canonical_nan(binary32));
  return std::isnan(value) ? std::bit_cast<float>(nan) : value;
}

constexpr u64 flushed(u64 bits, Format format) {
  const bool subnormal = format.magnitude(bits) < format.smallest_normal();
  return subnormal ? bits & format.sign() : bits;
}

struct FloatRules {
  // Each is named after its modifier.
  enum Flag : std::uint16_t {
    ftz = 1,
    sat = 2,
    relu = 4,
    satfinite = 8,
    nan = 16,
    xorsign = 32,
  };

  Type type = Type::f32;
  Rounding rounding = Rounding::nearest_even;
  std::uint16_t flags = 0;

  bool has(Flag flag) const { return (flags & flag) != 0; }
  Format format() const { return format_of(type); }
  Target target() const { return {format(), rounding, has(ftz)}; }

  // An operand's bits after .ftz, and its value.
  u64 input(u64 bits) const {
    return has(ftz) ? flushed(bits, format()) : bits;
  }
  double value(u64 bits) const { return to_double(input(bits), format()); }

  // Applies .sat, .relu and .satfinite to a rounded result.
  u64 limit(u64 bits) const;
  // Likewise, and settles which NaN it is, given the operands in the order in
  // which double precision prefers their payloads.
  u64 result(u64 bits, std::initializer_list<u64> operands) const;

  // Takes those of the `allowed` flags' modifiers that are there.
  void take_flags(Decoder& decoder, unsigned allowed);
};

// Takes .rn, .rz, .rm or .rp if there is one.
Rounding take_rounding(Decoder& decoder);

// Takes the type, the rounding and the `allowed` flags, and sets the mode.
FloatRules take_float_rules(Decoder& decoder, unsigned allowed);

// Applies a function of (FloatRules, bits...) to each element of its operands.
template <auto function, class = decltype(+function)>
struct OnElements;

template <auto function, class... Bits>
struct OnElements<function, u64 (*)(FloatRules, Bits...)> {
  template <class Word>
  static Word one(std::conditional_t<true, Word, Bits>... operands, Mode mode) {
    return static_cast<Word>(
        function(options_of<FloatRules>(mode), operands...));
  }

  static u32 two(std::conditional_t<true, u32, Bits>... operands, Mode mode) {
    return one<u16>(static_cast<u16>(operands)..., mode) |
           u32{one<u16>(static_cast<u16>(operands >> 16)..., mode)} << 16;
  }

  static void decode(Decoder& decoder, Type type) {
    decoder.destination(type);
    for (std::size_t i = 0; i < sizeof...(Bits); ++i) decoder.source(type);
    decoder.set_handler(holds_two(type)      ? Lanewise<two>::active_lanes
                        : size_of(type) == 2 ? Lanewise<one<u16>>::active_lanes
                        : size_of(type) == 4
                            ? Lanewise<one<u32>>::active_lanes
                            : Lanewise<one<u64>>::active_lanes);
  }
};

}  // namespace warpsim::machine::arithmetic
