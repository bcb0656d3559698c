// Copies from global to shared memory that a thread waits for later.
#pragma once

#include "cuda_runtime.h"

// The size is 4, 8 or 16, and its last `zeros` bytes are not read but cleared.
__ON_DEVICE void __pipeline_memcpy_async(void* __restrict__ to,
                                         const void* __restrict__ from,
                                         size_t size, size_t zeros = 0) {
#define __COPY(bytes)                                                  \
  asm volatile("cp.async.ca.shared.global [%0], [%1], " #bytes ", %2;" \
               :                                                       \
               : "r"(__cvta_generic_to_shared(to)), "r"(from),         \
                 "r"(size - zeros)                                     \
               : "memory")
  if (size == 4)
    __COPY(4);
  else if (size == 8)
    __COPY(8);
  else if (size == 16)
    __COPY(16);
  else
    __assert_fail("size == 4 || size == 8 || size == 16", __FILE__, __LINE__,
                  __func__);
#undef __COPY
}

__ON_DEVICE void __pipeline_commit() {
  asm volatile("cp.async.commit_group;" : : : "memory");
}

// The instruction takes a literal. Waiting for more than was asked is harmless.
template <size_t most = 8>
__ON_DEVICE void __pipeline_wait_prior(size_t pending) {
  if constexpr (most > 0) {
    if (pending < most) return __pipeline_wait_prior<most - 1>(pending);
  }
  asm volatile("cp.async.wait_group %0;" : : "n"(most) : "memory");
}
