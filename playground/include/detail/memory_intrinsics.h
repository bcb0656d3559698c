// Loads and stores with a hint for the caches, and the spaces of addresses.
#pragma once

#include <stddef.h>

#include <type_traits>

#include "qualifiers.h"

// Caches are not simulated, so these are ordinary accesses.
template <class Value>
__ON_DEVICE Value __ldg(const Value* address) {
  return *address;
}

// Unlike __ldg, they are made every time, even in a loop.
#define __LOAD(name)                             \
  template <class Value>                         \
  __ON_DEVICE Value name(const Value* address) { \
    asm volatile("" : : : "memory");             \
    return *address;                             \
  }
#define __STORE(name)                                                    \
  template <class Value>                                                 \
  __ON_DEVICE void name(Value* address, std::remove_cv_t<Value> value) { \
    *address = value;                                                    \
    asm volatile("" : : : "memory");                                     \
  }
__LOAD(__ldca)
__LOAD(__ldcg)
__LOAD(__ldcs)
__LOAD(__ldcv)
__LOAD(__ldlu)
__STORE(__stcg)
__STORE(__stcs)
__STORE(__stwb)
__STORE(__stwt)

#define __SPACE(test, name, space)                                          \
  __ON_DEVICE unsigned test(const void* address) {                          \
    unsigned inside;                                                        \
    asm("{ .reg .pred p; isspacep." space " p, %1; selp.u32 %0, 1, 0, p; }" \
        : "=r"(inside)                                                      \
        : "r"(address));                                                    \
    return inside;                                                          \
  }                                                                         \
  __ON_DEVICE size_t __cvta_generic_to_##name(const void* address) {        \
    size_t offset;                                                          \
    asm("cvta.to." space ".u32 %0, %1;" : "=r"(offset) : "r"(address));     \
    return offset;                                                          \
  }                                                                         \
  __ON_DEVICE void* __cvta_##name##_to_generic(size_t offset) {             \
    void* address;                                                          \
    asm("cvta." space ".u32 %0, %1;" : "=r"(address) : "r"(offset));        \
    return address;                                                         \
  }
__SPACE(__isGlobal, global, "global")
__SPACE(__isShared, shared, "shared")
__SPACE(__isConstant, constant, "const")
__SPACE(__isLocal, local, "local")

#undef __SPACE
#undef __STORE
#undef __LOAD
