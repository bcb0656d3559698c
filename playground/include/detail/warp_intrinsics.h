// What the lanes of a warp do together: shuffles, votes, matches, reductions.
#pragma once

#include "qualifiers.h"

__ON_DEVICE unsigned __activemask() {
  unsigned mask;
  asm volatile("activemask.b32 %0;" : "=r"(mask));
  return mask;
}

#define __SHUFFLE_AS(name, Value, Bits, Lane)                             \
  __ON_DEVICE Value name(unsigned mask, Value value, Lane lane,           \
                         int width = 32) {                                \
    return __builtin_bit_cast(                                            \
        Value, name(mask, __builtin_bit_cast(Bits, value), lane, width)); \
  }

// The third operand holds the size of a segment and the lane at which to stop.
#define __SHUFFLE(name, mode, last_lane, Lane)                                 \
  __ON_DEVICE unsigned name(unsigned mask, unsigned value, Lane lane,          \
                            int width = 32) {                                  \
    unsigned out;                                                              \
    asm volatile("shfl.sync." mode ".b32 %0, %1, %2, %3, %4;"                  \
                 : "=r"(out)                                                   \
                 : "r"(value), "r"(lane), "r"((32 - width) << 8 | last_lane),  \
                   "r"(mask));                                                 \
    return out;                                                                \
  }                                                                            \
  __ON_DEVICE unsigned long long name(unsigned mask, unsigned long long value, \
                                      Lane lane, int width = 32) {             \
    const unsigned long long high =                                            \
        name(mask, static_cast<unsigned>(value >> 32), lane, width);           \
    return high << 32 | name(mask, static_cast<unsigned>(value), lane, width); \
  }                                                                            \
  __SHUFFLE_AS(name, int, unsigned, Lane)                                      \
  __SHUFFLE_AS(name, long, unsigned, Lane)                                     \
  __SHUFFLE_AS(name, unsigned long, unsigned, Lane)                            \
  __SHUFFLE_AS(name, float, unsigned, Lane)                                    \
  __SHUFFLE_AS(name, long long, unsigned long long, Lane)                      \
  __SHUFFLE_AS(name, double, unsigned long long, Lane)

__SHUFFLE(__shfl_sync, "idx", 31, int)
__SHUFFLE(__shfl_up_sync, "up", 0, unsigned)
__SHUFFLE(__shfl_down_sync, "down", 31, unsigned)
__SHUFFLE(__shfl_xor_sync, "bfly", 31, int)

__ON_DEVICE unsigned __ballot_sync(unsigned mask, int vote) {
  unsigned votes;
  asm volatile(
      "{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
      : "=r"(votes)
      : "r"(vote), "r"(mask));
  return votes;
}

#define __VOTE(name, mode)                                                  \
  __ON_DEVICE int name(unsigned mask, int vote) {                           \
    int outcome;                                                            \
    asm volatile("{ .reg .pred p, q; setp.ne.u32 p, %1, 0; vote.sync." mode \
                 ".pred q, p, %2; selp.u32 %0, 1, 0, q; }"                  \
                 : "=r"(outcome)                                            \
                 : "r"(vote), "r"(mask));                                   \
    return outcome;                                                         \
  }
__VOTE(__all_sync, "all")
__VOTE(__any_sync, "any")
__VOTE(__uni_sync, "uni")

#define __MATCH(Value, bits, constraint)                              \
  __ON_DEVICE unsigned __match_any_sync(unsigned mask, Value value) { \
    unsigned peers;                                                   \
    asm volatile("match.any.sync.b" #bits " %0, %1, %2;"              \
                 : "=r"(peers)                                        \
                 : constraint(value), "r"(mask));                     \
    return peers;                                                     \
  }                                                                   \
  __ON_DEVICE unsigned __match_all_sync(unsigned mask, Value value,   \
                                        int* all_agree) {             \
    unsigned peers;                                                   \
    asm volatile("match.all.sync.b" #bits " %0, %1, %2;"              \
                 : "=r"(peers)                                        \
                 : constraint(value), "r"(mask));                     \
    *all_agree = peers != 0;                                          \
    return peers;                                                     \
  }
__MATCH(int, 32, "r")
__MATCH(unsigned, 32, "r")
__MATCH(long, 32, "r")
__MATCH(unsigned long, 32, "r")
__MATCH(float, 32, "f")
__MATCH(long long, 64, "l")
__MATCH(unsigned long long, 64, "l")
__MATCH(double, 64, "d")

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
#define __REDUCE(operation, Value, type)                                      \
  __ON_DEVICE Value __reduce_##operation##_sync(unsigned mask, Value value) { \
    Value out;                                                                \
    asm volatile("redux.sync." #operation type " %0, %1, %2;"                 \
                 : "=r"(out)                                                  \
                 : "r"(value), "r"(mask));                                    \
    return out;                                                               \
  }
__REDUCE(add, int, ".s32")
__REDUCE(min, int, ".s32")
__REDUCE(max, int, ".s32")
__REDUCE(add, unsigned, ".u32")
__REDUCE(min, unsigned, ".u32")
__REDUCE(max, unsigned, ".u32")
__REDUCE(and, unsigned, ".b32")
__REDUCE(or, unsigned, ".b32")
__REDUCE(xor, unsigned, ".b32")
#undef __REDUCE
#endif

#undef __MATCH
#undef __VOTE
#undef __SHUFFLE
#undef __SHUFFLE_AS
