// libm.NAME.f32 and libm.NAME.f64 are not PTX but our own: the playground has
// no libdevice, so its headers ask us for CUDA's mathematical functions. Floats
// are computed in double precision and rounded.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "machine/arithmetic/families.h"
#include "machine/arithmetic/float_rules.h"

namespace warpsim::machine::arithmetic {
namespace {

using Wide = long double;
using std::numbers::inv_sqrtpi;
using std::numbers::pi;
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
// Each step of Newton's method doubles the digits; these are more than enough.
constexpr int newton_steps = 8;

// The C library's functions are overloaded, and these pick the double's.
using Unary = double (*)(double);
using Binary = double (*)(double, double);

// An integer that came as a floating-point operand.
int integer(double value) {
  return std::isnan(value) ? 0 : static_cast<int>(std::clamp(value, -1e5, 1e5));
}

double scale(double a, double power) { return std::ldexp(a, integer(power)); }
double power_of_ten(double a) { return std::pow(10.0, a); }

// The C library's may be two units off in the last place; CUDA allows one.
double hyperbolic_tangent(double a) {
  if (!(std::abs(a) < 0.8)) {
    return std::copysign(1 - 2 / (std::exp(2 * std::abs(a)) + 1), a);
  }
  double fraction = 0;  // Lambert's continued fraction, from its far end.
  for (int k = 19; k > 1; k -= 2) fraction = a * a / (k + fraction);
  return std::copysign(a - a * (fraction / (1 + fraction)), a);
}

// std::lgamma would write to a global from every thread.
double log_gamma(double a) {
  int sign = 0;
  return lgamma_r(a, &sign);
}

double quotient(double a, double b) {
  int low_bits = 0;
  std::remquo(a, b, &low_bits);
  return low_bits;
}

double bessel_j(double order, double a) {
  if (order < 0) return not_a_number;
  // Some C libraries lose the sign of an odd order's zero at infinity.
  if (std::isinf(a)) return integer(order) % 2 == 0 ? 0 : 1 / a;
  return jn(integer(order), a);
}

double bessel_j1(double a) { return bessel_j(1, a); }

double bessel_y(double order, double a) {
  return order < 0 ? not_a_number : yn(integer(order), a);
}

// The terms of its power series all have one sign, so nothing cancels.
template <int order>
double bessel_i(double a) {
  const Wide half = Wide{std::clamp(a, -750.0, 750.0)} / 2;
  Wide term = order == 0 ? 1 : half, sum = term;
  for (int k = 1; std::abs(term) > std::abs(sum) * 0x1p-64L; ++k) {
    term *= half * half / (k * (k + order));
    sum += term;
  }
  return std::isnan(a) ? a : static_cast<double>(sum);
}

double reciprocal_cube_root(double a) {
  const Wide guess = 1 / std::cbrt(a);
  if (a == 0 || !std::isfinite(a)) return static_cast<double>(guess);
  return static_cast<double>(guess * (4 - a * guess * guess * guess) / 3);
}

// Whole turns are taken off exactly, before anything is multiplied by pi.
double sine_of_half_turns(double a) {
  const double turn = std::remainder(a, 2);
  const double folded = std::min(std::abs(turn), 1 - std::abs(turn));
  if (folded == 0) return std::copysign(0.0, a);
  return std::copysign(
      folded <= 0.25 ? std::sin(pi * folded) : std::cos(pi * (0.5 - folded)),
      turn);
}

double cosine_of_half_turns(double a) {
  const double turn = std::abs(std::remainder(a, 2));
  return turn <= 0.25 ? std::cos(pi * turn) : sine_of_half_turns(0.5 - turn);
}

// exp(a * a) * erfc(a)
double scaled_erfc(double a) {
  if (a >= 1) {
    double fraction = a;  // Laplace's continued fraction, from its far end.
    for (int k = 12 + static_cast<int>(240 / (a * a)); k > 0; --k) {
      fraction = a + k / 2.0 / fraction;
    }
    return inv_sqrtpi / fraction;
  }
  if (a < -27) return infinity;
  const double square = a * a;
  const Wide lost = std::fma(a, a, -square);
  return static_cast<double>((1 + lost) * std::exp(square) * std::erfc(a));
}

// For magnitudes up to a half, where erf is steep.
double central_inverse_erf(double p) {
  double x = p;
  for (int step = 0; step < newton_steps; ++step) {
    x -= (std::erf(x) - p) * std::exp(x * x) / (2 * inv_sqrtpi);
  }
  return std::copysign(x, p);
}

double inverse_erfc(double q) {
  if (!(q >= 0 && q <= 2)) return not_a_number;
  if (q >= 0.5 && q <= 1.5) return central_inverse_erf(1 - q);
  const double log_tail = std::log(std::min(q, 2 - q));
  double x = std::sqrt(-log_tail);
  // On the logarithm of erfc, which cannot underflow.
  for (int step = 0; step < newton_steps && x != infinity; ++step) {
    const double scaled = scaled_erfc(x);
    x += (std::log(scaled) - std::fma(x, x, log_tail)) * scaled /
         (2 * inv_sqrtpi);
  }
  return q < 1 ? x : -x;
}

double inverse_erf(double p) {
  return std::abs(p) <= 0.5 ? central_inverse_erf(p)
                            : std::copysign(inverse_erfc(1 - std::abs(p)), p);
}

// erfc magnifies the rounding of its argument, so that is made up for.
double normal_cdf(double a) {
  if (std::isinf(a)) return a > 0 ? 1 : 0;
  constexpr double root_half = std::numbers::sqrt2 / 2;
  const double root_half_lost =
      std::fma(-root_half, root_half, 0.5) / (2 * root_half);
  const double x = -a * root_half;
  const double lost = std::fma(-a, root_half, -x) - a * root_half_lost;
  return std::erfc(x) / 2 - lost * inv_sqrtpi * std::exp(-x * x);
}

double inverse_normal_cdf(double p) {
  return 0 - std::numbers::sqrt2 * inverse_erfc(2 * p);
}

// No double's square overflows a long double.
template <bool reciprocal>
double norm(double a, double b, double c, double d) {
  Wide sum = 0;
  for (const Wide part : {a, b, c, d}) {
    if (std::isinf(part)) return reciprocal ? 0 : infinity;
    sum += part * part;
  }
  return static_cast<double>(reciprocal ? 1 / std::sqrt(sum) : std::sqrt(sum));
}

template <auto function, class... Operands>
float on_floats(std::conditional_t<true, float, Operands>... operands) {
  return canonical(static_cast<float>(function(operands...)));
}

template <auto function, class... Operands>
void decode_with(Decoder& decoder, double (* /*signature*/)(Operands...)) {
  const Type type = decoder.take_type();
  if (type != Type::f32 && type != Type::f64) decoder.unsupported();
  type == Type::f32 ? per_lane<on_floats<function, Operands...>>(decoder)
                    : per_lane<function>(decoder);
}

template <auto function>
void decode(Decoder& decoder) {
  decode_with<function>(decoder, function);
}

template <Unary function>
constexpr auto unary = decode<function>;
template <Binary function>
constexpr auto binary = decode<function>;

// The one function whose float is not its double, rounded.
template <class Real>
Real neighbour(Real from, Real towards) {
  return std::nextafter(from, towards);
}

void decode_neighbour(Decoder& decoder) {
  if (decoder.take("f32")) return per_lane<neighbour<float>>(decoder);
  require_type(decoder, Type::f64);
  per_lane<neighbour<double>>(decoder);
}

constexpr Opcode functions[] = {
    {"acos", unary<std::acos>},
    {"acosh", unary<std::acosh>},
    {"asin", unary<std::asin>},
    {"asinh", unary<std::asinh>},
    {"atan", unary<std::atan>},
    {"atan2", binary<std::atan2>},
    {"atanh", unary<std::atanh>},
    {"cbrt", unary<std::cbrt>},
    {"cos", unary<std::cos>},
    {"cosh", unary<std::cosh>},
    {"cospi", unary<cosine_of_half_turns>},
    {"cyl_bessel_i0", unary<bessel_i<0>>},
    {"cyl_bessel_i1", unary<bessel_i<1>>},
    {"erf", unary<std::erf>},
    {"erfc", unary<std::erfc>},
    {"erfcinv", unary<inverse_erfc>},
    {"erfcx", unary<scaled_erfc>},
    {"erfinv", unary<inverse_erf>},
    {"exp", unary<std::exp>},
    {"exp10", unary<power_of_ten>},
    {"exp2", unary<std::exp2>},
    {"expm1", unary<std::expm1>},
    {"fmod", binary<std::fmod>},
    {"hypot", binary<std::hypot>},
    {"j0", unary<j0>},
    {"j1", unary<bessel_j1>},
    {"jn", binary<bessel_j>},
    {"ldexp", binary<scale>},
    {"lgamma", unary<log_gamma>},
    {"log", unary<std::log>},
    {"log10", unary<std::log10>},
    {"log1p", unary<std::log1p>},
    {"log2", unary<std::log2>},
    {"logb", unary<std::logb>},
    {"nextafter", decode_neighbour},
    {"norm", decode<norm<false>>},
    {"normcdf", unary<normal_cdf>},
    {"normcdfinv", unary<inverse_normal_cdf>},
    {"pow", binary<std::pow>},
    {"quotient", binary<quotient>},
    {"rcbrt", unary<reciprocal_cube_root>},
    {"remainder", binary<std::remainder>},
    {"rnorm", decode<norm<true>>},
    {"sin", unary<std::sin>},
    {"sinh", unary<std::sinh>},
    {"sinpi", unary<sine_of_half_turns>},
    {"tan", unary<std::tan>},
    {"tanh", unary<hyperbolic_tangent>},
    {"tgamma", unary<std::tgamma>},
    {"y0", unary<y0>},
    {"y1", unary<y1>},
    {"yn", binary<bessel_y>},
};

void decode_function(Decoder& decoder) {
  for (const Opcode& function : functions) {
    if (decoder.take(function.name)) return function(decoder);
  }
  decoder.unsupported();
}

constexpr Opcode opcodes[] = {{"libm", decode_function}};

}  // namespace

Family library_family() { return opcodes; }

}  // namespace warpsim::machine::arithmetic
