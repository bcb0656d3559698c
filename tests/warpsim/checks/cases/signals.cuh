// Races that scopes, fences and atomics decide.
#pragma once

#include "case.cuh"

enum Fence { no_fence, block_fence, device_fence };

__device__ void fence(Fence kind) {
  if (kind == block_fence) __threadfence_block();
  if (kind == device_fence) __threadfence();
}

__global__ void count_in_block(int* total) {
  atomicAdd_block(total, 1);  // fault: narrow_atomic
}
FAULT(narrow_atomic, "between blocks") {
  count_in_block<<<mended ? 1 : 2, 64>>>(zeros(1));
}

// The receiver is the grid's last thread, so it may share the sender's block.
__global__ void send(int* data, int* flag, Fence kind, bool in_time) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id == 0) {
    if (!in_time) fence(kind);
    data[0] = 7;  // fault: unfenced_flag narrow_fence early_fence
    if (in_time) fence(kind);
    atomicExch(flag, 1);
  } else if (id == gridDim.x * blockDim.x - 1) {
    while (atomicAdd(flag, 0) == 0) {
    }
    data[1] = data[0];  // fault: unfenced_flag narrow_fence early_fence
  }
}
FAULT(unfenced_flag, "read-after-write between warps") {
  send<<<1, 64>>>(zeros(2), zeros(1), mended ? block_fence : no_fence, true);
}
FAULT(narrow_fence, "read-after-write between blocks") {
  send<<<2, 1>>>(zeros(2), zeros(1), mended ? device_fence : block_fence, true);
}
FAULT(early_fence, "read-after-write between blocks") {
  send<<<2, 1>>>(zeros(2), zeros(1), device_fence, mended);
}

__global__ void locked_add(int* total, int* lock, Fence in, Fence out) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  fence(in);
  *total += 1;  // fault: lock_entry lock_exit narrow_lock
  fence(out);
  atomicExch(lock, 0);
}
FAULT(lock_entry, "between blocks") {
  locked_add<<<3, 1>>>(zeros(1), zeros(1), mended ? device_fence : no_fence,
                       device_fence);
}
FAULT(lock_exit, "between blocks") {
  locked_add<<<3, 1>>>(zeros(1), zeros(1), device_fence,
                       mended ? device_fence : no_fence);
}
FAULT(narrow_lock, "between blocks") {
  locked_add<<<mended ? 1 : 2, 40>>>(zeros(1), zeros(1), block_fence,
                                     block_fence);
}
CLEAN(contended_lock) {
  int* total = zeros(1);
  locked_add<<<4, 64>>>(total, zeros(1), device_fence, device_fence);
  expect(fetch(total, 1)[0] == 256);
}

enum Publishing { fence_then_barrier, barrier_then_fence, without_barrier };

__global__ void last_block_sum(int* parts, unsigned* tickets, int* total,
                               Publishing how) {
  __shared__ bool is_last;
  int t = threadIdx.x;
  parts[blockIdx.x * blockDim.x + t] = 1;  // fault: last_block
  if (how != barrier_then_fence) __threadfence();
  if (how != without_barrier) __syncthreads();
  if (t == 0) {
    if (how == barrier_then_fence) __threadfence();
    is_last = atomicInc(tickets, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (!is_last || t != 0) return;
  int sum = 0;
  for (int i = 0; i < gridDim.x * blockDim.x; ++i) {
    sum += parts[i];  // fault: last_block
  }
  *total = sum;
  *tickets = 0;
}
FAULT(last_block, "between blocks") {
  last_block_sum<<<5, 64>>>(zeros(320), zeros<unsigned>(1), fresh(1),
                            mended ? fence_then_barrier : without_barrier);
}
CLEAN(last_block_with_one_fence) {
  int* total = fresh(1);
  last_block_sum<<<300, 64>>>(fresh(300 * 64), zeros<unsigned>(1), total,
                              barrier_then_fence);
  expect(fetch(total, 1)[0] == 300 * 64);
}

// Each block reads what all before it wrote, but hears only from the last.
__global__ void relay(int* sums, volatile int* turn) {
  while (*turn != blockIdx.x) {
  }
  __threadfence();
  int sum = 1;
  for (int i = 0; i < blockIdx.x; ++i) sum += sums[i];
  sums[blockIdx.x] = sum;
  __threadfence();
  *turn = blockIdx.x + 1;
}
CLEAN(order_is_transitive) {
  int* sums = fresh(10);
  relay<<<10, 1>>>(sums, zeros(1));
  expect(fetch(sums, 10)[9] == 512);
}

__global__ void flag_in_shared(int* out) {
  __shared__ volatile int ready;
  __shared__ int letter;
  if (threadIdx.x == 0) ready = 0;
  __syncthreads();
  if (threadIdx.x == 32) {
    letter = 7;
    __threadfence_block();
    ready = 1;
  }
  if (threadIdx.x == 0) {
    while (ready == 0) {
    }
    *out = letter;
  }
}
CLEAN(volatile_flag_in_shared_memory) {
  int* out = fresh(1);
  flag_in_shared<<<1, 64>>>(out);
  expect(fetch(out, 1)[0] == 7);
}

__global__ void multiply(int* product) {
  int seen = *product, guess;
  do {
    guess = seen;
    seen = atomicCAS(product, guess, (guess + 1) * 3 % 7);
  } while (seen != guess);
}
CLEAN(compare_and_swap_loop) { multiply<<<2, 40>>>(zeros(1)); }

__global__ void count_and_peek(int* total, int* out, int peeker) {
  // A ticket that is never looked at orders nothing.
  // clang-format off
  asm volatile("{ .reg .u32 t; atom.add.u32 t, [%0], 1; }" ::"l"(total) : "memory");  // fault: peek_at_counter
  // clang-format on
  if (blockIdx.x == peeker) *out = *total;  // fault: peek_at_counter
}
FAULT(peek_at_counter, "between blocks") {
  count_and_peek<<<2, 1>>>(zeros(1), fresh(1), mended ? 2 : 1);
}
