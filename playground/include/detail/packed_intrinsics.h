// Arithmetic on the two halves or the four bytes of a word: __vadd4 and its
// kin.
#pragma once

#include "qualifiers.h"

#define __PACKED(name, text)                                           \
  __ON_DEVICE unsigned name(unsigned a, unsigned b) {                  \
    unsigned out;                                                      \
    asm(text " %0, %1, %2, %3;" : "=r"(out) : "r"(a), "r"(b), "r"(0)); \
    return out;                                                        \
  }

// __vset gives 1 where the relation holds, and __vcmp all ones.
#define __RELATION(name, relation, types, count)                     \
  __PACKED(__vset##name##count, "vset" #count types "." #relation)   \
  __ON_DEVICE unsigned __vcmp##name##count(unsigned a, unsigned b) { \
    return __vset##name##count(a, b) * ((1U << 32 / count) - 1);     \
  }

#define __WITH_SIGN(sign, type, count)                                   \
  __PACKED(__vadd##sign##s##count, "vadd" #count type type type ".sat")  \
  __PACKED(__vsub##sign##s##count, "vsub" #count type type type ".sat")  \
  __PACKED(__vavg##sign##count, "vavrg" #count type type type)           \
  __PACKED(__vmin##sign##count, "vmin" #count type type type)            \
  __PACKED(__vmax##sign##count, "vmax" #count type type type)            \
  __PACKED(__vabsdiff##sign##count, "vabsdiff" #count type type type)    \
  __PACKED(__vsad##sign##count, "vabsdiff" #count type type type ".add") \
  __RELATION(lt##sign, lt, type type, count)                             \
  __RELATION(le##sign, le, type type, count)                             \
  __RELATION(gt##sign, gt, type type, count)                             \
  __RELATION(ge##sign, ge, type type, count)

#define __FAMILY(count)                                          \
  __WITH_SIGN(s, ".s32", count)                                  \
  __WITH_SIGN(u, ".u32", count)                                  \
  __RELATION(eq, eq, ".u32.u32", count)                          \
  __RELATION(ne, ne, ".u32.u32", count)                          \
  __PACKED(__vadd##count, "vadd" #count ".u32.u32.u32")          \
  __PACKED(__vsub##count, "vsub" #count ".u32.u32.u32")          \
  __ON_DEVICE unsigned __vneg##count(unsigned a) {               \
    return __vsub##count(0, a);                                  \
  }                                                              \
  __ON_DEVICE unsigned __vnegss##count(unsigned a) {             \
    return __vsubss##count(0, a);                                \
  }                                                              \
  __ON_DEVICE unsigned __vabs##count(unsigned a) {               \
    return __vabsdiffs##count(a, 0);                             \
  }                                                              \
  __ON_DEVICE unsigned __vabsss##count(unsigned a) {             \
    return __vmaxs##count(a, __vnegss##count(a));                \
  }                                                              \
  __ON_DEVICE unsigned __vhaddu##count(unsigned a, unsigned b) { \
    return ~__vavgu##count(~a, ~b);                              \
  }

__FAMILY(2)
__FAMILY(4)

#undef __FAMILY
#undef __WITH_SIGN
#undef __RELATION
#undef __PACKED
