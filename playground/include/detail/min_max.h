// min and max outside std, for the host and the device.
#pragma once

#include "qualifiers.h"

#define __INTEGERS(least, most, Result, First, Second)      \
  __ON_BOTH Result least(First a, Second b) {               \
    return __builtin_elementwise_min((Result)a, (Result)b); \
  }                                                         \
  __ON_BOTH Result most(First a, Second b) {                \
    return __builtin_elementwise_max((Result)a, (Result)b); \
  }

// If either is unsigned, both are compared as unsigned.
#define __EITHER_SIGN(Signed, Unsigned)              \
  __INTEGERS(min, max, Signed, Signed, Signed)       \
  __INTEGERS(min, max, Unsigned, Unsigned, Unsigned) \
  __INTEGERS(min, max, Unsigned, Signed, Unsigned)   \
  __INTEGERS(min, max, Unsigned, Unsigned, Signed)

#define __REALS(Result, f, First, Second)                                     \
  __ON_BOTH Result min(First a, Second b) { return __builtin_fmin##f(a, b); } \
  __ON_BOTH Result max(First a, Second b) { return __builtin_fmax##f(a, b); }

__EITHER_SIGN(int, unsigned)
__EITHER_SIGN(long, unsigned long)
__EITHER_SIGN(long long, unsigned long long)
__INTEGERS(umin, umax, unsigned, unsigned, unsigned)
__INTEGERS(llmin, llmax, long long, long long, long long)
__INTEGERS(ullmin, ullmax, unsigned long long, unsigned long long,
           unsigned long long)
__REALS(float, f, float, float)
__REALS(double, , double, double)
__REALS(double, , float, double)
__REALS(double, , double, float)

#undef __REALS
#undef __EITHER_SIGN
#undef __INTEGERS
