// Counting and moving bits, and integer arithmetic that C++ has no sign for.
#pragma once

#include "../vector_types.h"
#include "instruction.h"

__ON_DEVICE int __popc(unsigned a) { return __builtin_popcount(a); }
__ON_DEVICE int __popcll(unsigned long long a) {
  return __builtin_popcountll(a);
}
__ON_DEVICE int __clz(int a) {
  return __builtin_clzg(static_cast<unsigned>(a), 32);
}
__ON_DEVICE int __clzll(long long a) {
  return __builtin_clzg(static_cast<unsigned long long>(a), 64);
}
__ON_DEVICE int __ffs(int a) { return __builtin_ffs(a); }
__ON_DEVICE int __ffsll(long long a) { return __builtin_ffsll(a); }
__ON_DEVICE unsigned __brev(unsigned a) { return __builtin_bitreverse32(a); }
__ON_DEVICE unsigned long long __brevll(unsigned long long a) {
  return __builtin_bitreverse64(a);
}

namespace __cuda_detail {
__INSTRUCTION_3(permute, "prmt.b32", u32, u32, u32, u32)
}

// PTX gives the top bit of each selector a meaning that CUDA does not.
__ON_DEVICE unsigned __byte_perm(unsigned a, unsigned b, unsigned selectors) {
  return __cuda_detail::permute(a, b, selectors & 0x7777);
}

__INSTRUCTION_3(__fns, "fns.b32", u32, u32, u32, s32)
__INSTRUCTION_3(__funnelshift_l, "shf.l.wrap.b32", u32, u32, u32, u32)
__INSTRUCTION_3(__funnelshift_lc, "shf.l.clamp.b32", u32, u32, u32, u32)
__INSTRUCTION_3(__funnelshift_r, "shf.r.wrap.b32", u32, u32, u32, u32)
__INSTRUCTION_3(__funnelshift_rc, "shf.r.clamp.b32", u32, u32, u32, u32)

__INSTRUCTION_2(__mul24, "mul24.lo.s32", s32, s32, s32)
__INSTRUCTION_2(__umul24, "mul24.lo.u32", u32, u32, u32)
__INSTRUCTION_2(__mulhi, "mul.hi.s32", s32, s32, s32)
__INSTRUCTION_2(__umulhi, "mul.hi.u32", u32, u32, u32)
__INSTRUCTION_2(__mul64hi, "mul.hi.s64", s64, s64, s64)
__INSTRUCTION_2(__umul64hi, "mul.hi.u64", u64, u64, u64)
__INSTRUCTION_3(__sad, "sad.s32", u32, s32, s32, u32)
__INSTRUCTION_3(__usad, "sad.u32", u32, u32, u32, u32)

// Averages that cannot overflow, rounded down and up.
__ON_DEVICE int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
__ON_DEVICE int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
__ON_DEVICE unsigned __uhadd(unsigned a, unsigned b) {
  return (a & b) + ((a ^ b) >> 1);
}
__ON_DEVICE unsigned __urhadd(unsigned a, unsigned b) {
  return (a | b) - ((a ^ b) >> 1);
}

#define __DOT_PRODUCT(name, text, type, First, Second)                    \
  __INSTRUCTION_3(name, text "." #type "." #type, type, type, type, type) \
  __ON_DEVICE __TYPE_##type name(First a, Second b, __TYPE_##type c) {    \
    return name(__builtin_bit_cast(__TYPE_##type, a),                     \
                __builtin_bit_cast(__TYPE_##type, b), c);                 \
  }
__DOT_PRODUCT(__dp4a, "dp4a", s32, char4, char4)
__DOT_PRODUCT(__dp4a, "dp4a", u32, uchar4, uchar4)
__DOT_PRODUCT(__dp2a_lo, "dp2a.lo", s32, short2, char4)
__DOT_PRODUCT(__dp2a_lo, "dp2a.lo", u32, ushort2, uchar4)
__DOT_PRODUCT(__dp2a_hi, "dp2a.hi", s32, short2, char4)
__DOT_PRODUCT(__dp2a_hi, "dp2a.hi", u32, ushort2, uchar4)
#undef __DOT_PRODUCT
