// Instructions for which PTX gives only an error bound. Ours are computed in
// double precision and rounded, so a last bit may differ from a GPU's.

#include <cmath>

#include "machine/arithmetic/families.h"
#include "machine/arithmetic/float_rules.h"

namespace warpsim::machine::arithmetic {
namespace {

double reciprocal(double a) { return 1 / a; }
double square_root(double a) { return std::sqrt(a); }
double reciprocal_root(double a) { return 1 / std::sqrt(a); }
double sine(double a) { return std::sin(a); }
double cosine(double a) { return std::cos(a); }
double logarithm(double a) { return std::log2(a); }
double exponential(double a) { return std::exp2(a); }
double hyperbolic_tangent(double a) { return std::tanh(a); }

template <double (*function)(double)>
u64 on_any_type(FloatRules rules, u64 a) {
  return rules.result(from_double(function(rules.value(a)), rules.target()),
                      {a});
}

float flush(float value) {
  return std::abs(value) < 0x1p-126F ? std::copysign(0.0F, value) : value;
}

template <double (*function)(double)>
float on_float(float a, Mode mode) {
  const bool flushes = options_of<FloatRules>(mode).has(FloatRules::ftz);
  const auto result = static_cast<float>(function(flushes ? flush(a) : a));
  return canonical(flushes ? flush(result) : result);
}

// With .ftz.f64, only the upper 32 bits are read and written.
template <double (*function)(double)>
u64 on_upper_word(u64 a) {
  constexpr u64 upper = ~low_ones(32);
  const double result =
      function(from_storage<double>(flushed(a & upper, binary64)));
  return upper & (std::isnan(result) ? canonical_nan(binary64)
                                     : flushed(to_storage(result), binary64));
}

// a * (1 / b), where a reciprocal too small to be normal is zero.
u64 divide(FloatRules rules, u64 a, u64 b) {
  double divisor = rules.value(b);
  if (std::abs(divisor) > 0x1p126) divisor *= HUGE_VAL;
  return rules.result(from_double(rules.value(a) / divisor, rules.target()),
                      {});
}

template <double (*function)(double)>
void decode_function(Decoder& decoder) {
  decoder.take("approx");
  const FloatRules rules = take_float_rules(decoder, FloatRules::ftz);
  if (rules.type == Type::f32) {
    per_lane<on_float<function>>(decoder);
  } else if (rules.type == Type::f64 && rules.has(FloatRules::ftz)) {
    per_lane<on_upper_word<function>>(decoder);
  } else {
    OnElements<on_any_type<function>>::decode(decoder, rules.type);
  }
}

constexpr Opcode opcodes[] = {
    {"rsqrt", decode_function<reciprocal_root>},
    {"sin", decode_function<sine>},
    {"cos", decode_function<cosine>},
    {"lg2", decode_function<logarithm>},
    {"ex2", decode_function<exponential>},
    {"tanh", decode_function<hyperbolic_tangent>},
};

}  // namespace

void decode_approximate(Decoder& decoder) {
  if (decoder.opcode() == "rcp") return decode_function<reciprocal>(decoder);
  if (decoder.opcode() == "sqrt") return decode_function<square_root>(decoder);
  OnElements<divide>::decode(decoder,
                             take_float_rules(decoder, FloatRules::ftz).type);
}

Family approximate_family() { return opcodes; }

}  // namespace warpsim::machine::arithmetic
