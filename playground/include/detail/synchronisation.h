// Barriers, fences, and ways to pause or stop. __syncthreads is clang's own.
#pragma once

#include "qualifiers.h"

__ON_DEVICE int __syncthreads_count(int vote) {
  int count;
  asm volatile(
      "{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }"
      : "=r"(count)
      : "r"(vote)
      : "memory");
  return count;
}

#define __VOTING_BARRIER(name, operation)                                      \
  __ON_DEVICE int name(int vote) {                                             \
    int outcome;                                                               \
    asm volatile("{ .reg .pred p, q; setp.ne.u32 p, %1, 0; bar.red." operation \
                 ".pred q, 0, p; selp.u32 %0, 1, 0, q; }"                      \
                 : "=r"(outcome)                                               \
                 : "r"(vote)                                                   \
                 : "memory");                                                  \
    return outcome;                                                            \
  }
__VOTING_BARRIER(__syncthreads_and, "and")
__VOTING_BARRIER(__syncthreads_or, "or")
#undef __VOTING_BARRIER

__ON_DEVICE void __syncwarp(unsigned mask = 0xFFFFFFFF) {
  asm volatile("bar.warp.sync %0;" : : "r"(mask) : "memory");
}

__ON_DEVICE void __threadfence_block() {
  asm volatile("membar.cta;" : : : "memory");
}
__ON_DEVICE void __threadfence() { asm volatile("membar.gl;" : : : "memory"); }
__ON_DEVICE void __threadfence_system() {
  asm volatile("membar.sys;" : : : "memory");
}

__ON_DEVICE void __nanosleep(unsigned nanoseconds) {
  asm volatile("nanosleep.u32 %0;" : : "r"(nanoseconds));
}
[[noreturn]] __ON_DEVICE void __trap() { __builtin_trap(); }
__ON_DEVICE void __brkpt() { asm volatile("brkpt;"); }
