// Locks that one user gets wrong, whichever place in the queue it has.
#pragma once

#include "signals.cuh"

__global__ void take_turns(int* total, int* lock, unsigned odd_one, Fence in,
                           Fence out) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  fence(blockIdx.x == odd_one ? in : device_fence);
  *total += 1;  // fault: take_0 take_2 give_0 give_2 narrow_0 narrow_2
  fence(blockIdx.x == odd_one ? out : device_fence);
  atomicExch(lock, 0);
}
inline void queue_for_lock(bool mended, unsigned odd_one, Fence in, Fence out) {
  take_turns<<<3, 1>>>(zeros(1), zeros(1), mended ? 3 : odd_one, in, out);
}
FAULT(take_0, "race|after taking it") {
  queue_for_lock(mended, 0, no_fence, device_fence);
}
FAULT(take_2, "race|after taking it") {
  queue_for_lock(mended, 2, no_fence, device_fence);
}
FAULT(give_0, "race|giving it back") {
  queue_for_lock(mended, 0, device_fence, no_fence);
}
FAULT(give_2, "race|giving it back") {
  queue_for_lock(mended, 2, device_fence, no_fence);
}
FAULT(narrow_0, "race|__threadfence()") {
  queue_for_lock(mended, 0, block_fence, device_fence);
}
FAULT(narrow_2, "race|__threadfence()") {
  queue_for_lock(mended, 2, device_fence, block_fence);
}

// nvcc unrolls this loop many times over.
__global__ void try_patiently(int* total, int* lock) {
  for (int tries = 0; tries < 64000; ++tries) {
    if (atomicCAS(lock, 0, 1) != 0) continue;
    __threadfence();
    *total += 1;
    __threadfence();
    atomicExch(lock, 0);
    return;
  }
}
CLEAN(lock_that_counts_its_tries) {
  int* total = zeros(1);
  try_patiently<<<2, 64>>>(total, zeros(1));
  expect(fetch(total, 1)[0] == 128);
}

__global__ void release_then_store(int* data, int* flag) {
  if (blockIdx.x == 0) {
    data[0] = 7;
    asm volatile("st.release.gpu.u32 [%0], 1;" ::"l"(flag) : "memory");
    asm volatile("st.relaxed.gpu.u32 [%0], 2;" ::"l"(flag) : "memory");
    return;
  }
  for (int seen = 0; seen != 2;) {
    asm volatile("ld.acquire.gpu.u32 %0, [%1];"
                 : "=r"(seen)
                 : "l"(flag)
                 : "memory");
  }
  data[1] = data[0];
}
CLEAN(relaxed_store_continues_a_release) {
  int* data = zeros(2);
  release_then_store<<<2, 1>>>(data, zeros(1));
  expect(fetch(data, 2)[1] == 7);
}
