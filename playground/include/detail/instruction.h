// Makes a device function out of one PTX instruction that only computes:
//
//   __INSTRUCTION_2(__mulhi, "mul.hi.s32", s32, s32, s32)
//
// The types are the result's and then the operands'.
#pragma once

#include "qualifiers.h"

#define __TYPE_s16 short
#define __TYPE_u16 unsigned short
#define __TYPE_s32 int
#define __TYPE_u32 unsigned
#define __TYPE_s64 long long
#define __TYPE_u64 unsigned long long
#define __TYPE_f32 float
#define __TYPE_f64 double

#define __REGISTER_s16 "h"
#define __REGISTER_u16 "h"
#define __REGISTER_s32 "r"
#define __REGISTER_u32 "r"
#define __REGISTER_s64 "l"
#define __REGISTER_u64 "l"
#define __REGISTER_f32 "f"
#define __REGISTER_f64 "d"

// clang-format off
#define __INSTRUCTION_1(name, text, result, first)                           \
  __ON_DEVICE __TYPE_##result name(__TYPE_##first a) {                       \
    __TYPE_##result out;                                                     \
    asm(text " %0, %1;" : "=" __REGISTER_##result(out)                       \
        : __REGISTER_##first(a));                                            \
    return out;                                                              \
  }

#define __INSTRUCTION_2(name, text, result, first, second)                   \
  __ON_DEVICE __TYPE_##result name(__TYPE_##first a, __TYPE_##second b) {    \
    __TYPE_##result out;                                                     \
    asm(text " %0, %1, %2;" : "=" __REGISTER_##result(out)                   \
        : __REGISTER_##first(a), __REGISTER_##second(b));                    \
    return out;                                                              \
  }

#define __INSTRUCTION_3(name, text, result, first, second, third)            \
  __ON_DEVICE __TYPE_##result name(__TYPE_##first a, __TYPE_##second b,      \
                                   __TYPE_##third c) {                       \
    __TYPE_##result out;                                                     \
    asm(text " %0, %1, %2, %3;" : "=" __REGISTER_##result(out)               \
        : __REGISTER_##first(a), __REGISTER_##second(b),                     \
          __REGISTER_##third(c));                                            \
    return out;                                                              \
  }

// Calls each(suffix, modifier, ...) with CUDA's and PTX's name of each rounding.
#define __EACH_ROUNDING(each, ...)                                           \
  each(rn, ".rn", __VA_ARGS__) each(rz, ".rz", __VA_ARGS__)                  \
  each(ru, ".rp", __VA_ARGS__) each(rd, ".rm", __VA_ARGS__)
// clang-format on
