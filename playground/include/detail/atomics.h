// atomicAdd and its kin. Like nvcc's they name no ordering, which is how the
// race checks tell them from cuda::atomic's.
#pragma once

#include "instruction.h"

// clang-format off
#define __ATOMIC(name, text, type)                                           \
  __ON_DEVICE __TYPE_##type name(__TYPE_##type* address,                     \
                                 __TYPE_##type value) {                      \
    __TYPE_##type old;                                                       \
    asm volatile(text " %0, [%1], %2;" : "=" __REGISTER_##type(old)          \
                 : "r"(address), __REGISTER_##type(value) : "memory");       \
    return old;                                                              \
  }

#define __COMPARE_AND_SWAP(name, text, type)                                 \
  __ON_DEVICE __TYPE_##type name(__TYPE_##type* address,                     \
                                 __TYPE_##type guess, __TYPE_##type value) { \
    __TYPE_##type old;                                                       \
    asm volatile(text " %0, [%1], %2, %3;" : "=" __REGISTER_##type(old)      \
                 : "r"(address), __REGISTER_##type(guess),                   \
                   __REGISTER_##type(value) : "memory");                     \
    return old;                                                              \
  }
// clang-format on

#define __ON_INTEGERS(suffix, atom, type, bits)          \
  __ATOMIC(atomicMin##suffix, atom ".min." #type, type)  \
  __ATOMIC(atomicMax##suffix, atom ".max." #type, type)  \
  __ATOMIC(atomicAnd##suffix, atom ".and.b" #bits, type) \
  __ATOMIC(atomicOr##suffix, atom ".or.b" #bits, type)   \
  __ATOMIC(atomicXor##suffix, atom ".xor.b" #bits, type)

#define __ON_WORDS(suffix, atom, type, bits)               \
  __ON_INTEGERS(suffix, atom, type, bits)                  \
  __ATOMIC(atomicAdd##suffix, atom ".add.u" #bits, type)   \
  __ATOMIC(atomicExch##suffix, atom ".exch.b" #bits, type) \
  __COMPARE_AND_SWAP(atomicCAS##suffix, atom ".cas.b" #bits, type)

#define __IN_SCOPE(suffix, atom)                                              \
  __ON_WORDS(suffix, atom, s32, 32)                                           \
  __ON_WORDS(suffix, atom, u32, 32)                                           \
  __ON_WORDS(suffix, atom, u64, 64)                                           \
  __ON_INTEGERS(suffix, atom, s64, 64)                                        \
  __ATOMIC(atomicAdd##suffix, atom ".add.f32", f32)                           \
  __ATOMIC(atomicAdd##suffix, atom ".add.f64", f64)                           \
  __ATOMIC(atomicExch##suffix, atom ".exch.b32", f32)                         \
  __ATOMIC(atomicInc##suffix, atom ".inc.u32", u32)                           \
  __ATOMIC(atomicDec##suffix, atom ".dec.u32", u32)                           \
  __ON_DEVICE unsigned atomicSub##suffix(unsigned* address, unsigned value) { \
    return atomicAdd##suffix(address, -value);                                \
  }                                                                           \
  __ON_DEVICE int atomicSub##suffix(int* address, int value) {                \
    return atomicAdd##suffix(address, -static_cast<unsigned>(value));         \
  }

__IN_SCOPE(, "atom")
__IN_SCOPE(_block, "atom.cta")
__IN_SCOPE(_system, "atom.sys")
__COMPARE_AND_SWAP(atomicCAS, "atom.cas.b16", u16)

#undef __IN_SCOPE
#undef __ON_WORDS
#undef __ON_INTEGERS
#undef __COMPARE_AND_SWAP
#undef __ATOMIC
