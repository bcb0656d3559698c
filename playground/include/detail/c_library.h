// The few functions of C's library, other than maths, that a kernel may call.
#pragma once

#include <stddef.h>

#include "qualifiers.h"

extern "C" {
// Clang turns printf into vprintf; warpsim provides that and the others.
__device__ int printf(const char* format, ...);
__device__ void* malloc(size_t size) __attribute__((nothrow, malloc));
__device__ void free(void* pointer) __attribute__((nothrow));
__device__ void __assertfail(const char* condition, const char* file,
                             unsigned line, const char* function,
                             size_t character_size);
}

// What the assert macro calls.
__ON_DEVICE void __assert_fail(const char* condition, const char* file,
                               int line, const char* function) {
  __assertfail(condition, file, line, function, 1);
}

__ON_DEVICE void* memcpy(void* to, const void* from, size_t size) {
  return __builtin_memcpy(to, from, size);
}
__ON_DEVICE void* memset(void* to, int value, size_t size) {
  return __builtin_memset(to, value, size);
}

__ON_DEVICE int abs(int a) { return __builtin_abs(a); }
__ON_DEVICE long abs(long a) { return __builtin_labs(a); }
__ON_DEVICE long long abs(long long a) { return __builtin_llabs(a); }
__ON_DEVICE float abs(float a) { return __builtin_fabsf(a); }
__ON_DEVICE double abs(double a) { return __builtin_fabs(a); }
__ON_DEVICE long labs(long a) { return __builtin_labs(a); }
__ON_DEVICE long long llabs(long long a) { return __builtin_llabs(a); }

__ON_DEVICE long long clock64() {
  long long cycles;
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(cycles) : : "memory");
  return cycles;
}
__ON_DEVICE long long clock() { return clock64(); }
