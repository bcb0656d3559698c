// threadIdx, blockIdx, blockDim, gridDim and warpSize.
#pragma once

#include "vector_types.h"

// Each field is a property that reads a special register.
#define __FIELD(axis, special)                           \
  __declspec(property(get = read_##axis)) unsigned axis; \
  static __ON_DEVICE unsigned read_##axis() {            \
    return __nvvm_read_ptx_sreg_##special##_##axis();    \
  }

#define __BUILT_IN(name, special)                            \
  struct __##name##_type {                                   \
    __FIELD(x, special)                                      \
    __FIELD(y, special)                                      \
    __FIELD(z, special)                                      \
    __ON_DEVICE operator uint3() const { return {x, y, z}; } \
    __ON_DEVICE operator dim3() const { return {x, y, z}; }  \
  };                                                         \
  constexpr __##name##_type name{};

__BUILT_IN(threadIdx, tid)
__BUILT_IN(blockIdx, ctaid)
__BUILT_IN(blockDim, ntid)
__BUILT_IN(gridDim, nctaid)

#undef __BUILT_IN
#undef __FIELD

constexpr int warpSize = 32;
