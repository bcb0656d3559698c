// Arithmetic and conversions with a named rounding, casts of bits, and the
// fast approximations.
#pragma once

#include "instruction.h"
#include "maths.h"

#define __ARITHMETIC(suffix, rounding, letter, type)                          \
  __INSTRUCTION_2(__##letter##add_##suffix, "add" rounding "." #type, type,   \
                  type, type)                                                 \
  __INSTRUCTION_2(__##letter##sub_##suffix, "sub" rounding "." #type, type,   \
                  type, type)                                                 \
  __INSTRUCTION_2(__##letter##mul_##suffix, "mul" rounding "." #type, type,   \
                  type, type)                                                 \
  __INSTRUCTION_2(__##letter##div_##suffix, "div" rounding "." #type, type,   \
                  type, type)                                                 \
  __INSTRUCTION_1(__##letter##rcp_##suffix, "rcp" rounding "." #type, type,   \
                  type)                                                       \
  __INSTRUCTION_1(__##letter##sqrt_##suffix, "sqrt" rounding "." #type, type, \
                  type)
#define __FUSED(suffix, rounding, name, type)                                  \
  __INSTRUCTION_3(name##_##suffix, "fma" rounding "." #type, type, type, type, \
                  type)
#define __TO_REAL(suffix, rounding, name, to, from) \
  __INSTRUCTION_1(name##_##suffix, "cvt" rounding "." #to "." #from, to, from)
#define __TO_INTEGER(suffix, rounding, name, to, from) \
  __INSTRUCTION_1(name##_##suffix, "cvt" rounding "i." #to "." #from, to, from)

__EACH_ROUNDING(__ARITHMETIC, f, f32)
__EACH_ROUNDING(__ARITHMETIC, d, f64)
__EACH_ROUNDING(__FUSED, __fmaf, f32)
__EACH_ROUNDING(__FUSED, __fmaf_ieee, f32)
__EACH_ROUNDING(__FUSED, __fma, f64)
__EACH_ROUNDING(__TO_REAL, __double2float, f32, f64)
__EACH_ROUNDING(__TO_REAL, __int2float, f32, s32)
__EACH_ROUNDING(__TO_REAL, __uint2float, f32, u32)
__EACH_ROUNDING(__TO_REAL, __ll2float, f32, s64)
__EACH_ROUNDING(__TO_REAL, __ull2float, f32, u64)
__EACH_ROUNDING(__TO_REAL, __ll2double, f64, s64)
__EACH_ROUNDING(__TO_REAL, __ull2double, f64, u64)
__EACH_ROUNDING(__TO_INTEGER, __float2int, s32, f32)
__EACH_ROUNDING(__TO_INTEGER, __float2uint, u32, f32)
__EACH_ROUNDING(__TO_INTEGER, __float2ll, s64, f32)
__EACH_ROUNDING(__TO_INTEGER, __float2ull, u64, f32)
__EACH_ROUNDING(__TO_INTEGER, __double2int, s32, f64)
__EACH_ROUNDING(__TO_INTEGER, __double2uint, u32, f64)
__EACH_ROUNDING(__TO_INTEGER, __double2ll, s64, f64)
__EACH_ROUNDING(__TO_INTEGER, __double2ull, u64, f64)
__ON_DEVICE double __int2double_rn(int a) { return a; }
__ON_DEVICE double __uint2double_rn(unsigned a) { return a; }

#define __CAST(name, To, From) \
  __ON_DEVICE To name(From a) { return __builtin_bit_cast(To, a); }
__CAST(__float_as_int, int, float)
__CAST(__float_as_uint, unsigned, float)
__CAST(__int_as_float, float, int)
__CAST(__uint_as_float, float, unsigned)
__CAST(__double_as_longlong, long long, double)
__CAST(__longlong_as_double, double, long long)

__ON_DEVICE int __double2hiint(double a) {
  return __double_as_longlong(a) >> 32;
}
__ON_DEVICE int __double2loint(double a) {
  return static_cast<int>(__double_as_longlong(a));
}
__ON_DEVICE double __hiloint2double(int high, int low) {
  return __longlong_as_double(static_cast<unsigned long long>(high) << 32 |
                              static_cast<unsigned>(low));
}

#define __CLASSIFIERS(Real, f)                                \
  __ON_DEVICE int __isnan##f(Real a) { return isnan(a); }     \
  __ON_DEVICE int __isinf##f(Real a) { return isinf(a); }     \
  __ON_DEVICE int __finite##f(Real a) { return isfinite(a); } \
  __ON_DEVICE int __signbit##f(Real a) { return signbit(a); }
__CLASSIFIERS(float, f)
__CLASSIFIERS(double, )

namespace __cuda_detail {
__INSTRUCTION_1(power_of_two, "ex2.approx.f32", f32, f32)
}

__INSTRUCTION_1(__saturatef, "cvt.sat.f32.f32", f32, f32)
__INSTRUCTION_1(__frsqrt_rn, "rsqrt.approx.f32", f32, f32)
__INSTRUCTION_1(__sinf, "sin.approx.f32", f32, f32)
__INSTRUCTION_1(__cosf, "cos.approx.f32", f32, f32)
__INSTRUCTION_1(__tanhf, "tanh.approx.f32", f32, f32)
__INSTRUCTION_1(__log2f, "lg2.approx.f32", f32, f32)
__INSTRUCTION_2(__fdividef, "div.approx.f32", f32, f32, f32)
__ON_DEVICE float __tanf(float a) { return __fdividef(__sinf(a), __cosf(a)); }
__ON_DEVICE void __sincosf(float a, float* sine, float* cosine) {
  *sine = __sinf(a);
  *cosine = __cosf(a);
}
__ON_DEVICE float __logf(float a) { return __log2f(a) * 0.693147181F; }
__ON_DEVICE float __log10f(float a) { return __log2f(a) * 0.301029996F; }
__ON_DEVICE float __expf(float a) {
  return __cuda_detail::power_of_two(a * 1.442695041F);
}
__ON_DEVICE float __exp10f(float a) {
  return __cuda_detail::power_of_two(a * 3.321928095F);
}
__ON_DEVICE float __powf(float a, float b) {
  return __cuda_detail::power_of_two(b * __log2f(a));
}

#undef __CLASSIFIERS
#undef __CAST
#undef __TO_INTEGER
#undef __TO_REAL
#undef __FUSED
#undef __ARITHMETIC
