// cvt to and from pairs of values, and to tf32.

#include <algorithm>
#include <cmath>

#include "machine/arithmetic/convert.h"
#include "machine/arithmetic/float_rules.h"

namespace warpsim::machine::arithmetic {
namespace {

using enum FloatRules::Flag;

struct Packing {
  std::uint16_t width;
  std::uint16_t with_sign;
};

// Shifts a and b, saturated, into c from below.
u32 pack_integers(s32 a, s32 b, u32 c, Mode mode) {
  const auto [width, with_sign] = options_of<Packing>(mode);
  u64 packed = c;
  for (const s32 value : {a, b}) {
    packed = packed << width |
             (saturated(value, width, with_sign != 0) & low_ones(width));
  }
  return static_cast<u32>(packed);
}

u32 pack_halves_of_integers(s32 a, s32 b, Mode mode) {
  return pack_integers(a, b, 0, mode);
}

u32 pack_floats(float a, float b, Mode mode) {
  const auto rules = options_of<FloatRules>(mode);
  const auto narrow = [&](float value) {
    return rules.result(from_double(value, rules.target()), {});
  };
  return static_cast<u32>(narrow(a) << 16 | narrow(b));
}

// Single precision with ten bits of fraction.
u32 to_tf32(float a, Mode mode) {
  constexpr Format tf32{8, 10};
  constexpr int unused_bits = 13;
  const auto rules = options_of<FloatRules>(mode);
  if (std::isnan(a) && rules.rounding == Rounding::nearest_away) {
    // The GPU cuts a NaN short, and .satfinite steps it down like an infinity.
    const u32 step = rules.has(satfinite) ? 1 : 0;
    return ((to_storage(a) >> unused_bits) - step) << unused_bits;
  }
  const u64 bits = from_double(a, {tf32, rules.rounding}) << unused_bits;
  return static_cast<u32>(rules.result(bits, {}) & ~low_ones(unused_bits));
}

// An 8-bit float. E4M3 has no infinities, and numbers in their place.
struct Minifloat {
  Format format;
  double largest;
  u32 largest_bits;
};

constexpr Minifloat e4m3{{4, 3}, 448, 0x7e};
constexpr Minifloat e5m2{{5, 2}, 57344, 0x7b};

template <const Minifloat& kind>
u32 to_minifloat(double value, FloatRules rules) {
  if (std::isnan(value)) return 0x7f;
  if (std::signbit(value) && rules.has(relu)) return 0;
  // Halving keeps E4M3's top binade out of what Format takes for infinity.
  const double magnitude = std::min(std::abs(value), kind.largest);
  const u64 bits = magnitude > 1 ? from_double(magnitude / 2, {kind.format}) +
                                       kind.format.smallest_normal()
                                 : from_double(magnitude, {kind.format});
  return static_cast<u32>(bits) | (std::signbit(value) ? 0x80 : 0);
}

template <const Minifloat& kind>
double from_minifloat(u32 bits) {
  const u64 magnitude = kind.format.magnitude(bits);
  const bool beyond_ieee =
      magnitude >= kind.format.infinity() && (bits & 0x7f) <= kind.largest_bits;
  if (!beyond_ieee) return to_double(bits, kind.format);
  return 2 * to_double(bits - kind.format.smallest_normal(), kind.format);
}

template <const Minifloat& kind>
u16 floats_to_minifloats(float a, float b, Mode mode) {
  const auto rules = options_of<FloatRules>(mode);
  return static_cast<u16>(to_minifloat<kind>(a, rules) << 8 |
                          to_minifloat<kind>(b, rules));
}

template <const Minifloat& kind>
u16 halves_to_minifloats(u32 a, Mode mode) {
  return floats_to_minifloats<kind>(
      static_cast<float>(to_double(a >> 16, binary16)),
      static_cast<float>(to_double(a, binary16)), mode);
}

template <const Minifloat& kind>
u32 minifloats_to_halves(u16 a, Mode mode) {
  return pack_floats(static_cast<float>(from_minifloat<kind>(a >> 8)),
                     static_cast<float>(from_minifloat<kind>(a & 0xff)), mode);
}

void decode_pack(Decoder& decoder) {
  const unsigned kind = take_required(
      decoder, {"u2", "s2", "u4", "s4", "u8", "s8", "u16", "s16"});
  const Packing packing{static_cast<u16>(2U << kind / 2),
                        static_cast<u16>(kind % 2)};
  set_options(decoder, packing);
  take_required(decoder, {"sat"});
  require_type(decoder, Type::s32);
  if (packing.width == 16) return per_lane<pack_halves_of_integers>(decoder);
  require_type(decoder, Type::b32);
  per_lane<pack_integers>(decoder);
}

void take_rules(Decoder& decoder, Type type) {
  FloatRules rules{type, decoder.take("rna") ? Rounding::nearest_away
                                             : take_rounding(decoder)};
  rules.take_flags(decoder, relu | satfinite);
  set_options(decoder, rules);
}

template <const Minifloat& kind>
void decode_minifloats(Decoder& decoder) {
  const bool widens = decoder.syntax().modifiers.back().starts_with('e');
  const bool halves = take_required(decoder, {"f32", "f16x2"}) == 1;
  if (widens && !halves) decoder.unsupported();
  take_rules(decoder, Type::f16x2);
  if (widens) return per_lane<minifloats_to_halves<kind>>(decoder);
  halves ? per_lane<halves_to_minifloats<kind>>(decoder)
         : per_lane<floats_to_minifloats<kind>>(decoder);
}

}  // namespace

bool decode_packed_conversion(Decoder& decoder) {
  if (decoder.take("pack")) {
    decode_pack(decoder);
  } else if (decoder.take("e4m3x2")) {
    decode_minifloats<e4m3>(decoder);
  } else if (decoder.take("e5m2x2")) {
    decode_minifloats<e5m2>(decoder);
  } else if (const auto pair = decoder.take_one_of({"f16x2", "bf16x2"})) {
    require_type(decoder, Type::f32);
    take_rules(decoder, *pair == 0 ? Type::f16x2 : Type::bf16x2);
    per_lane<pack_floats>(decoder);
  } else if (decoder.take("tf32")) {
    require_type(decoder, Type::f32);
    take_rules(decoder, Type::f32);
    per_lane<to_tf32>(decoder);
  } else {
    return false;
  }
  return true;
}

}  // namespace warpsim::machine::arithmetic
