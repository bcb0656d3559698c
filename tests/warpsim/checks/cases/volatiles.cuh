// Volatile data races like any other. Only a flag that is polled does not.
#pragma once

#include "case.cuh"

__global__ void bump(volatile int* total, bool fences) {
  if (fences) __threadfence();
  *total = *total + 1;  // fault: volatile_count volatile_lanes volatile_fenced
}
FAULT(volatile_count, "between blocks|atomic") {
  bump<<<mended ? 1 : 3, 1>>>(zeros(1), false);
}
FAULT(volatile_lanes, "between lanes|atomic") {
  bump<<<1, mended ? 1 : 32>>>(zeros(1), false);
}
FAULT(volatile_fenced, "between blocks") {
  bump<<<mended ? 1 : 3, 1>>>(zeros(1), true);
}

__global__ void greatest(const int* in, volatile int* best, int count) {
  for (int i = 0; i < count; ++i) {
    if (in[i] >= *best) *best = in[i];  // fault: volatile_maximum
  }
}
FAULT(volatile_maximum, "race") {
  greatest<<<mended ? 1 : 2, 1>>>(zeros(9), zeros(1), 9);
}

__global__ void read_across(int* out, bool mended) {
  __shared__ volatile int ring[64];
  __threadfence_block();
  ring[threadIdx.x] = 1;  // fault: volatile_shared_read
  if (mended) __syncthreads();
  out[threadIdx.x] = ring[threadIdx.x ^ 32];  // fault: volatile_shared_read
}
FAULT(volatile_shared_read, "between warps|__syncthreads") {
  read_across<<<1, 64>>>(fresh(64), mended);
}

__global__ void look_at_progress(int* count, int* out, bool looks) {
  atomicAdd(count, 1);  // fault: volatile_against_atomic
  if (looks && blockIdx.x == 1)
    *out =
        *static_cast<volatile int*>(count);  // fault: volatile_against_atomic
}
FAULT(volatile_against_atomic, "race") {
  look_at_progress<<<3, 1>>>(zeros(1), fresh(1), !mended);
}

__device__ __noinline__ bool is_raised(volatile int* flag) {
  return *flag != 0;
}

// Each way of waiting has a flag of its own, which is raised before it looks or
// after.
__global__ void await_flags(volatile int* flags, int* seen, unsigned raiser) {
  if (blockIdx.x == raiser) {
    for (int i = 0; i < 5; ++i) flags[i] = 1;
    return;
  }
  while (flags[0] == 0) {
  }
  for (int tries = 0; tries < 1000 && flags[1] == 0; ++tries) {
  }
  for (bool done = false; !done;) {
    if (flags[2] != 0) {
      done = true;
      *seen = 1;
    }
  }
  while (!is_raised(flags + 3)) {
  }
  while (atomicAdd(const_cast<int*>(flags) + 4, 0) == 0) {
  }
}
CLEAN(polled_flags) {
  for (unsigned raiser = 0; raiser < 2; ++raiser) {
    int* seen = zeros(1);
    await_flags<<<2, 1>>>(zeros(5), seen, raiser);
    expect(fetch(seen, 1)[0] == 1);
  }
}

__global__ void search(volatile int* found, int count) {
  for (int i = threadIdx.x; i < count && *found == 0; i += blockDim.x) {
    if (i % 50 == 49) *found = 1;
  }
}
CLEAN(flag_ends_a_search) {
  int* found = zeros(1);
  search<<<2, 64>>>(found, 1000);
  expect(fetch(found, 1)[0] == 1);
}
