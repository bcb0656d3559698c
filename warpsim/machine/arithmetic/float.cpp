// Floating-point arithmetic whose results PTX defines exactly. Each operation
// has a general function, for any type and modifiers, and one on the host's own
// floats for the plain forms that programs spend their time in.

#include <cfloat>
#include <cmath>

#include "machine/arithmetic/families.h"
#include "machine/arithmetic/float_rules.h"

namespace warpsim::machine::arithmetic {
namespace {

using enum FloatRules::Flag;

u64 add(FloatRules rules, u64 a, u64 b) {
  return rules.result(
      rounded_fma(rules.value(a), 1, rules.value(b), rules.target()), {b, a});
}

u64 subtract(FloatRules rules, u64 a, u64 b) {
  return rules.result(
      rounded_fma(rules.value(a), 1, -rules.value(b), rules.target()), {b, a});
}

u64 multiply(FloatRules rules, u64 a, u64 b) {
  // The zero that leaves the sign of every product alone.
  const double zero = rules.rounding == Rounding::down ? 0.0 : -0.0;
  return rules.result(
      rounded_fma(rules.value(a), rules.value(b), zero, rules.target()),
      {b, a});
}

u64 multiply_add(FloatRules rules, u64 a, u64 b, u64 c) {
  return rules.result(rounded_fma(rules.value(a), rules.value(b),
                                  rules.value(c), rules.target()),
                      {b, c, a});
}

u64 divide(FloatRules rules, u64 a, u64 b) {
  return rules.result(
      rounded_quotient(rules.value(a), rules.value(b), rules.target()), {a, b});
}

u64 reciprocal(FloatRules rules, u64 a) {
  return divide(rules, rules.format().one(), a);
}

u64 square_root(FloatRules rules, u64 a) {
  return rules.result(rounded_root(rules.value(a), rules.target()), {a});
}

u64 negate(FloatRules rules, u64 a) {
  return rules.result(rules.input(a) ^ rules.format().sign(), {a});
}

u64 absolute(FloatRules rules, u64 a) {
  return rules.result(rules.format().magnitude(rules.input(a)), {a});
}

// Of two numbers; -0 is below +0.
template <bool larger, class T>
T ordered_extreme(T a, T b) {
  if (a != b) return (a > b) == larger ? a : b;
  return from_storage<T>(larger ? to_storage(a) & to_storage(b)
                                : to_storage(a) | to_storage(b));
}

template <bool larger>
u64 extreme(FloatRules rules, u64 a, u64 b) {
  const Format format = rules.format();
  const bool a_nan = format.is_nan(a);
  const bool b_nan = format.is_nan(b);
  if (rules.has(nan) ? a_nan || b_nan : a_nan && b_nan) {
    return rules.result(canonical_nan(format), {b, a});
  }
  const u64 sign = rules.has(xorsign) ? (a ^ b) & format.sign() : 0;
  const auto value = [&](u64 bits) {
    return rules.value(rules.has(xorsign) ? format.magnitude(bits) : bits);
  };
  const double chosen =
      ordered_extreme<larger>(value(a_nan ? b : a), value(b_nan ? a : b));
  return sign | from_double(chosen, {format});
}

// FloatRules::result() for the host's floats, in a form that vectorises.
template <class... Operands>
float settled(float result, Operands... /*operands*/) {
  return canonical(result);
}

double preferred_nan() { return std::bit_cast<double>(~low_ones(51)); }

template <class... Rest>
double preferred_nan(double first, Rest... rest) {
  const double otherwise = preferred_nan(rest...);
  const u64 quieted = to_storage(first) | binary64.quiet_bit();
  return std::isnan(first) ? from_storage<double>(quieted) : otherwise;
}

template <class... Operands>
double settled(double result, Operands... operands) {
  const double replacement = preferred_nan(operands...);
  return std::isnan(result) ? replacement : result;
}

// What adding two numbers has lost, by Knuth's two-sum.
double lost_in(double sum, double a, double b) {
  const double part = sum - a;
  return (a - (sum - part)) + (b - part);
}

double fused(double a, double b, double c) { return std::fma(a, b, c); }

float fused(float a, float b, float c) {
#if defined(__wasm__)
  // There is no such instruction, and the library's function is slow. The
  // product is exact in double precision, and a sum rounded to odd can be
  // rounded again.
  const double product = double{a} * b, sum = product + c;
  const double lost = lost_in(sum, product, c);
  const u64 is_inexact = std::abs(lost) > 0;
  const u64 is_too_far =
      (to_storage(lost) ^ to_storage(sum)) >> 63 & is_inexact;
  return static_cast<float>(
      from_storage<double>((to_storage(sum) - is_too_far) | is_inexact));
#else
  return std::fma(a, b, c);
#endif
}

template <class T>
struct Plain {
  static T add(T a, T b) { return settled(a + b, b, a); }
  static T subtract(T a, T b) { return settled(a - b, b, a); }
  static T multiply(T a, T b) { return settled(a * b, b, a); }
  static T multiply_add(T a, T b, T c) {
    return settled(fused(a, b, c), b, c, a);
  }
  static T divide(T a, T b) { return settled(a / b, a, b); }
  static T reciprocal(T a) { return settled(1 / a, a); }
  static T square_root(T a) { return settled(std::sqrt(a), a); }
  static T negate(T a) { return settled(-a, a); }
  static T absolute(T a) { return settled(std::abs(a), a); }
  template <bool larger>
  static T extreme(T a, T b) {
    return settled(
        ordered_extreme<larger>(std::isnan(a) ? b : a, std::isnan(b) ? a : b),
        b, a);
  }
};

using Single = Plain<float>;
using Double = Plain<double>;

template <auto on_float>
void plain(Decoder& decoder) {
  vectorised<on_float>(decoder);
}

#if defined(__wasm__)
// Quicker still. Rounding to double precision first does no harm unless that
// gives a tie between two floats, which is rare, and easy to see where floats
// are normal.
void multiply_add_by_doubles(Registers& registers,
                             const Instruction& instruction, LaneMask active) {
  const Column<float> a(registers, instruction, 1),
      b(registers, instruction, 2), c(registers, instruction, 3);
  PerLane<u32> results;
  u32 is_doubtful = 0;
#pragma clang loop vectorize_width(4)
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const double sum = double{a[lane]} * b[lane] + c[lane];
    const auto result = static_cast<float>(sum);
    const bool is_tie = static_cast<u32>(to_storage(sum)) << 3 == 1U << 31;
    const bool is_normal = std::abs(result) > FLT_MIN;
    is_doubtful |= is_tie | (!is_normal & (result != 0));
    results[lane] = to_storage(result);
  }
  if (is_doubtful != 0) {
    Lanewise<Single::multiply_add>::whole_warp(registers, instruction, active);
    return;
  }
  blend_lanes(registers.lanes<float>(instruction.operands[0]), active,
              [&](unsigned lane) { return results[lane]; });
}

template <>
void plain<Single::multiply_add>(Decoder& decoder) {
  Lanewise<Single::multiply_add>::take_operands(decoder);
  decoder.set_handler(multiply_add_by_doubles);
}
#endif

// fma.rm.f32, which expf is built on. The product is exact in double precision.
float multiply_add_down(float a, float b, float c) {
  // Negated throughout, so that an exact zero gets the sign that .rm gives it.
  const double product = -double{a} * b;
  const double addend = -double{c};
  const double sum = product + addend;
  const double lost = lost_in(sum, product, addend);
  const auto nearest = static_cast<float>(sum);
  const bool too_low = (sum - nearest) + lost > 0;
  const u32 bits = to_storage(nearest);
  const u32 next_up = static_cast<s32>(bits) < 0 ? bits - 1 : bits + 1;
  return canonical(-from_storage<float>(too_low ? next_up : bits));
}

template <unsigned allowed, auto general, auto on_float, auto on_double>
void decode(Decoder& decoder) {
  const FloatRules rules = take_float_rules(decoder, allowed);
  if (rules.flags == 0 && rules.rounding == Rounding::nearest_even) {
    if (rules.type == Type::f32) return plain<on_float>(decoder);
    if (rules.type == Type::f64) return vectorised<on_double>(decoder);
  }
  if constexpr (std::is_same_v<decltype(general), decltype(&multiply_add)>) {
    if (rules.flags == 0 && rules.rounding == Rounding::down &&
        rules.type == Type::f32) {
      return vectorised<multiply_add_down>(decoder);
    }
  }
  OnElements<general>::decode(decoder, rules.type);
}

template <auto general, auto on_float, auto on_double>
void decode_or_approximate(Decoder& decoder) {
  if (decoder.take("approx")) return decode_approximate(decoder);
  decoder.take("full");  // Allows div two units of error, and we need none.
  decode<ftz, general, on_float, on_double>(decoder);
}

template <bool larger>
constexpr auto decode_extreme =
    decode<ftz | nan | xorsign, extreme<larger>, Single::extreme<larger>,
           Double::extreme<larger>>;

constexpr auto decode_fma = decode < ftz | sat | relu, multiply_add,
               Single::multiply_add, Double::multiply_add > ;

template <class T>
T copy_sign(T sign, T magnitude) {
  return std::copysign(magnitude, sign);
}

void decode_copysign(Decoder& decoder) {
  take_required(decoder, {"f32", "f64"}) == 0
      ? vectorised<copy_sign<float>>(decoder)
      : per_lane<copy_sign<double>>(decoder);
}

constexpr Opcode opcodes[] = {
    {"add", decode<ftz | sat, add, Single::add, Double::add>},
    {"sub", decode<ftz | sat, subtract, Single::subtract, Double::subtract>},
    {"mul", decode<ftz | sat, multiply, Single::multiply, Double::multiply>},
    {"fma", decode_fma},
    {"mad", decode_fma},
    {"div", decode_or_approximate<divide, Single::divide, Double::divide>},
    {"rcp",
     decode_or_approximate<reciprocal, Single::reciprocal, Double::reciprocal>},
    {"sqrt", decode_or_approximate<square_root, Single::square_root,
                                   Double::square_root>},
    {"neg", decode<ftz, negate, Single::negate, Double::negate>},
    {"abs", decode<ftz, absolute, Single::absolute, Double::absolute>},
    {"min", decode_extreme<false>},
    {"max", decode_extreme<true>},
    {"copysign", decode_copysign},
};

}  // namespace

Family float_family() { return opcodes; }

}  // namespace warpsim::machine::arithmetic
