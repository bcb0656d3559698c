// The device's <cmath>, and what CUDA adds to it. There is no libdevice: what
// PTX has no instruction for is one of warpsim's own, libm.NAME.
#pragma once

#include "instruction.h"

namespace __cuda_detail {

// Arguments that are integers, or of mixed types, are computed as doubles.
template <bool applies, class Result>
struct Only {};
template <class Result>
struct Only<true, Result> {
  using Type = Result;
};
template <class Result, class... Arguments>
using IfNumbers =
    typename Only<(__is_arithmetic(Arguments) && ...), Result>::Type;

}  // namespace __cuda_detail

// Given NAMEf(float) and NAME(double), these add C++'s other overloads.
#define __OVERLOAD_1(name, Single, Double)                              \
  __ON_DEVICE Single name(float a) { return name##f(a); }               \
  template <class Number>                                               \
  __ON_DEVICE __cuda_detail::IfNumbers<Double, Number> name(Number a) { \
    return name(static_cast<double>(a));                                \
  }
#define __OVERLOAD_2(name)                                                     \
  __ON_DEVICE float name(float a, float b) { return name##f(a, b); }           \
  template <class First, class Second>                                         \
  __ON_DEVICE __cuda_detail::IfNumbers<double, First, Second> name(First a,    \
                                                                   Second b) { \
    return name(static_cast<double>(a), static_cast<double>(b));               \
  }

#define __FROM_LLVM_1(name, builtin)                                       \
  __ON_DEVICE float name##f(float a) { return __builtin_##builtin##f(a); } \
  __ON_DEVICE double name(double a) { return __builtin_##builtin(a); }     \
  __OVERLOAD_1(name, float, double)
#define __FROM_LLVM_2(name)                     \
  __ON_DEVICE float name##f(float a, float b) { \
    return __builtin_##name##f(a, b);           \
  }                                             \
  __ON_DEVICE double name(double a, double b) { \
    return __builtin_##name(a, b);              \
  }                                             \
  __OVERLOAD_2(name)
#define __FROM_PTX_1(name, text)                  \
  __INSTRUCTION_1(name##f, text ".f32", f32, f32) \
  __INSTRUCTION_1(name, text ".f64", f64, f64)    \
  __OVERLOAD_1(name, float, double)
#define __FROM_WARPSIM_1(name) __FROM_PTX_1(name, "libm." #name)
#define __FROM_WARPSIM_2(name)                                  \
  __INSTRUCTION_2(name##f, "libm." #name ".f32", f32, f32, f32) \
  __INSTRUCTION_2(name, "libm." #name ".f64", f64, f64, f64)    \
  __OVERLOAD_2(name)

__FROM_LLVM_1(ceil, ceil)
__FROM_LLVM_1(fabs, fabs)
__FROM_LLVM_1(floor, floor)
__FROM_LLVM_1(nearbyint, rint)
__FROM_LLVM_1(rint, rint)
__FROM_LLVM_1(round, round)
__FROM_LLVM_1(sqrt, sqrt)
__FROM_LLVM_1(trunc, trunc)
__FROM_LLVM_2(copysign)
__FROM_LLVM_2(fmax)
__FROM_LLVM_2(fmin)
__FROM_PTX_1(rsqrt, "rsqrt.approx")
__FROM_WARPSIM_1(acos)
__FROM_WARPSIM_1(acosh)
__FROM_WARPSIM_1(asin)
__FROM_WARPSIM_1(asinh)
__FROM_WARPSIM_1(atan)
__FROM_WARPSIM_1(atanh)
__FROM_WARPSIM_1(cbrt)
__FROM_WARPSIM_1(cos)
__FROM_WARPSIM_1(cosh)
__FROM_WARPSIM_1(cospi)
__FROM_WARPSIM_1(cyl_bessel_i0)
__FROM_WARPSIM_1(cyl_bessel_i1)
__FROM_WARPSIM_1(erf)
__FROM_WARPSIM_1(erfc)
__FROM_WARPSIM_1(erfcinv)
__FROM_WARPSIM_1(erfcx)
__FROM_WARPSIM_1(erfinv)
__FROM_WARPSIM_1(exp)
__FROM_WARPSIM_1(exp10)
__FROM_WARPSIM_1(exp2)
__FROM_WARPSIM_1(expm1)
__FROM_WARPSIM_1(j0)
__FROM_WARPSIM_1(j1)
__FROM_WARPSIM_1(lgamma)
__FROM_WARPSIM_1(log)
__FROM_WARPSIM_1(log10)
__FROM_WARPSIM_1(log1p)
__FROM_WARPSIM_1(log2)
__FROM_WARPSIM_1(logb)
__FROM_WARPSIM_1(normcdf)
__FROM_WARPSIM_1(normcdfinv)
__FROM_WARPSIM_1(rcbrt)
__FROM_WARPSIM_1(sin)
__FROM_WARPSIM_1(sinh)
__FROM_WARPSIM_1(sinpi)
__FROM_WARPSIM_1(tan)
__FROM_WARPSIM_1(tanh)
__FROM_WARPSIM_1(tgamma)
__FROM_WARPSIM_1(y0)
__FROM_WARPSIM_1(y1)
__FROM_WARPSIM_2(atan2)
__FROM_WARPSIM_2(fmod)
__FROM_WARPSIM_2(hypot)
__FROM_WARPSIM_2(nextafter)
__FROM_WARPSIM_2(pow)
__FROM_WARPSIM_2(remainder)

// Integers travel to warpsim's instructions as floating-point values.
#define __HELPERS(type)                                               \
  __INSTRUCTION_2(scale, "libm.ldexp." #type, type, type, type)       \
  __INSTRUCTION_2(quotient, "libm.quotient." #type, type, type, type) \
  __INSTRUCTION_2(bessel_j, "libm.jn." #type, type, type, type)       \
  __INSTRUCTION_2(bessel_y, "libm.yn." #type, type, type, type)       \
  __INSTRUCTION_1(nearest_s32, "cvt.rni.s32." #type, s32, type)       \
  __INSTRUCTION_1(nearest_s64, "cvt.rni.s64." #type, s64, type)       \
  __OF_FOUR(norm, type)                                               \
  __OF_FOUR(rnorm, type)
// clang-format off
#define __OF_FOUR(name, type)                                                \
  __ON_DEVICE __TYPE_##type name(__TYPE_##type a, __TYPE_##type b,           \
                                 __TYPE_##type c = 0, __TYPE_##type d = 0) { \
    asm("libm." #name "." #type " %0, %0, %1, %2, %3;"                       \
        : "+" __REGISTER_##type(a)                                           \
        : __REGISTER_##type(b), __REGISTER_##type(c), __REGISTER_##type(d)); \
    return a;                                                                \
  }
// clang-format on

namespace __cuda_detail {
__HELPERS(f32)
__HELPERS(f64)
}  // namespace __cuda_detail

// The functions that are made of others. `f` is C's suffix for float, or empty.
#define __COMPOSITES(Real, f)                                                 \
  __ON_DEVICE Real fma##f(Real a, Real b, Real c) {                           \
    return __builtin_fma##f(a, b, c);                                         \
  }                                                                           \
  __ON_DEVICE Real fdim##f(Real a, Real b) { return a <= b ? 0 : a - b; }     \
  __ON_DEVICE Real nan##f(const char*) { return __builtin_nan##f(""); }       \
  __ON_DEVICE long lrint##f(Real a) { return __cuda_detail::nearest_s32(a); } \
  __ON_DEVICE long long llrint##f(Real a) {                                   \
    return __cuda_detail::nearest_s64(a);                                     \
  }                                                                           \
  __ON_DEVICE long lround##f(Real a) { return lrint##f(round(a)); }           \
  __ON_DEVICE long long llround##f(Real a) { return llrint##f(round(a)); }    \
  __ON_DEVICE int ilogb##f(Real a) {                                          \
    return a != a ? -__INT_MAX__ - 1 : lrint##f(logb(a));                     \
  }                                                                           \
  __ON_DEVICE Real jn##f(int order, Real a) {                                 \
    return __cuda_detail::bessel_j(Real(order), a);                           \
  }                                                                           \
  __ON_DEVICE Real yn##f(int order, Real a) {                                 \
    return __cuda_detail::bessel_y(Real(order), a);                           \
  }                                                                           \
  __ON_DEVICE Real rhypot##f(Real a, Real b) {                                \
    return __cuda_detail::rnorm(a, b);                                        \
  }                                                                           \
  __ON_DEVICE Real norm3d##f(Real a, Real b, Real c) {                        \
    return __cuda_detail::norm(a, b, c);                                      \
  }                                                                           \
  __ON_DEVICE Real rnorm3d##f(Real a, Real b, Real c) {                       \
    return __cuda_detail::rnorm(a, b, c);                                     \
  }                                                                           \
  __ON_DEVICE Real norm4d##f(Real a, Real b, Real c, Real d) {                \
    return __cuda_detail::norm(a, b, c, d);                                   \
  }                                                                           \
  __ON_DEVICE Real rnorm4d##f(Real a, Real b, Real c, Real d) {               \
    return __cuda_detail::rnorm(a, b, c, d);                                  \
  }                                                                           \
  __ON_DEVICE Real norm##f(int count, const Real* values) {                   \
    Real length = 0;                                                          \
    for (int i = 0; i < count; ++i) length = hypot(length, values[i]);        \
    return length;                                                            \
  }                                                                           \
  __ON_DEVICE Real rnorm##f(int count, const Real* values) {                  \
    return 1 / norm##f(count, values);                                        \
  }

// Likewise, for those whose float form also has the name without the suffix.
#define __OVERLOADED_COMPOSITES(Real, f)                                       \
  __ON_DEVICE Real ldexp##f(Real a, int power) {                               \
    return __cuda_detail::scale(a, Real(power));                               \
  }                                                                            \
  __ON_DEVICE Real scalbn##f(Real a, int power) { return ldexp##f(a, power); } \
  __ON_DEVICE Real scalbln##f(Real a, long power) {                            \
    return ldexp##f(a, power);                                                 \
  }                                                                            \
  __ON_DEVICE Real frexp##f(Real a, int* power) {                              \
    *power = a != 0 && isfinite(a) ? static_cast<int>(logb(a)) + 1 : 0;        \
    return ldexp##f(a, -*power);                                               \
  }                                                                            \
  __ON_DEVICE Real modf##f(Real a, Real* whole) {                              \
    *whole = trunc(a);                                                         \
    return copysign(isinf(a) ? 0 : a - trunc(a), a);                           \
  }                                                                            \
  __ON_DEVICE Real remquo##f(Real a, Real b, int* quotient) {                  \
    *quotient = static_cast<int>(__cuda_detail::quotient(a, b));               \
    return remainder(a, b);                                                    \
  }                                                                            \
  __ON_DEVICE void sincos##f(Real a, Real* sine, Real* cosine) {               \
    *sine = sin(a);                                                            \
    *cosine = cos(a);                                                          \
  }                                                                            \
  __ON_DEVICE void sincospi##f(Real a, Real* sine, Real* cosine) {             \
    *sine = sinpi(a);                                                          \
    *cosine = cospi(a);                                                        \
  }

#define __CLASSIFIERS(Real, Bits)                                             \
  __ON_DEVICE bool isnan(Real a) { return a != a; }                           \
  __ON_DEVICE bool isinf(Real a) { return fabs(a) == Real(__builtin_inf()); } \
  __ON_DEVICE bool isfinite(Real a) {                                         \
    return fabs(a) < Real(__builtin_inf());                                   \
  }                                                                           \
  __ON_DEVICE bool signbit(Real a) { return __builtin_bit_cast(Bits, a) < 0; }

__CLASSIFIERS(float, int)
__CLASSIFIERS(double, long long)
__COMPOSITES(float, f)
__COMPOSITES(double, )
__OVERLOADED_COMPOSITES(float, f)
__OVERLOADED_COMPOSITES(float, )
__OVERLOADED_COMPOSITES(double, )
__OVERLOAD_1(ilogb, int, int)
__OVERLOAD_1(llrint, long long, long long)
__OVERLOAD_1(llround, long long, long long)
__OVERLOAD_1(lrint, long, long)
__OVERLOAD_1(lround, long, long)
__OVERLOAD_2(fdim)

__ON_DEVICE float fdividef(float a, float b) { return a / b; }
__ON_DEVICE float fma(float a, float b, float c) { return fmaf(a, b, c); }
template <class First, class Second, class Third>
__ON_DEVICE __cuda_detail::IfNumbers<double, First, Second, Third> fma(
    First a, Second b, Third c) {
  return __builtin_fma(a, b, c);
}
template <class Number>
__ON_DEVICE __cuda_detail::IfNumbers<double, Number> ldexp(Number a,
                                                           int power) {
  return ldexp(static_cast<double>(a), power);
}

// nvcc lets the host call these too.
#define __ON_HOST(name, value)                                  \
  __SEAMLESS double name(double a) { return value; }            \
  __SEAMLESS float name##f(float a) { return name(double{a}); } \
  __SEAMLESS float name(float a) { return name##f(a); }
__ON_HOST(rsqrt, 1 / __builtin_sqrt(a))
__ON_HOST(rcbrt, 1 / __builtin_cbrt(a))
__ON_HOST(normcdf, __builtin_erfc(-a / __builtin_sqrt(2)) / 2)

#undef __ON_HOST
#undef __CLASSIFIERS
#undef __OVERLOADED_COMPOSITES
#undef __COMPOSITES
#undef __OF_FOUR
#undef __HELPERS
#undef __FROM_WARPSIM_2
#undef __FROM_WARPSIM_1
#undef __FROM_PTX_1
#undef __FROM_LLVM_2
#undef __FROM_LLVM_1
#undef __OVERLOAD_2
#undef __OVERLOAD_1
