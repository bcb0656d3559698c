// Races that barriers decide.
#pragma once

#include "case.cuh"

__global__ void pass_on(int* out, int distance, int barrier) {
  __shared__ int ring[64];
  int t = threadIdx.x;
  ring[t] = t;  // fault: no_barrier only_syncwarp no_syncwarp
  if (barrier == 1) __syncwarp();
  if (barrier == 2) __syncthreads();
  out[t] = ring[t ^ distance];  // fault: no_barrier only_syncwarp no_syncwarp
}
FAULT(no_barrier, "read-after-write between warps") {
  int* out = fresh(64);
  pass_on<<<1, 64>>>(out, 32, mended ? 2 : 0);
  fetch(out, 64);
}
FAULT(only_syncwarp, "between warps") {
  pass_on<<<1, 64>>>(fresh(64), 32, mended ? 2 : 1);
}
FAULT(no_syncwarp, "between lanes") {
  pass_on<<<1, 64>>>(fresh(64), 1, mended ? 1 : 0);
}

__global__ void shift_by_one(int* out, bool mended) {
  __shared__ int ring[64];
  ring[threadIdx.x] = 1;  // fault: widest_distance
  if (mended) __syncthreads();
  out[threadIdx.x] = ring[(threadIdx.x + 1) % 64];  // fault: widest_distance
}
FAULT(widest_distance, "between warps") {
  shift_by_one<<<1, 64>>>(fresh(64), mended);
}

__global__ void reuse_tile(int* out, bool mended) {
  __shared__ int tile[64];
  int t = threadIdx.x;
  tile[t] = t;
  __syncthreads();
  out[t] = tile[63 - t];  // fault: second_barrier
  if (mended) __syncthreads();
  tile[t] = 0;  // fault: second_barrier
  __syncthreads();
  out[t] += tile[63 - t];
}
FAULT(second_barrier, "write-after-read between warps") {
  reuse_tile<<<1, 64>>>(fresh(64), mended);
}

__global__ void halves_apart(int* out, int distance) {
  __shared__ int ring[32];
  int t = threadIdx.x;
  ring[t] = t;  // fault: narrow_syncwarp
  __syncwarp(t < 16 ? 0x0000ffff : 0xffff0000);
  out[t] = ring[t ^ distance];  // fault: narrow_syncwarp
}
FAULT(narrow_syncwarp, "between lanes") {
  halves_apart<<<1, 32>>>(fresh(32), mended ? 8 : 16);
}

__global__ void vote_for_order(int* out, bool mended) {
  __shared__ int ring[32];
  int t = threadIdx.x;
  ring[t] = t;  // fault: vote_is_no_barrier
  int odd = __ballot_sync(0xffffffff, t & 1);
  if (mended) __syncwarp();
  out[t] = odd + ring[31 - t];  // fault: vote_is_no_barrier
}
FAULT(vote_is_no_barrier, "between lanes|more warps than one") {
  vote_for_order<<<1, 32>>>(fresh(32), mended);
}

__global__ void fold_warp(int* out, bool mended) {
  __shared__ volatile int part[64];
  int t = threadIdx.x;
  part[t] = t;
  part[t + 32] = t;
  __syncwarp();
  for (int span = 16; span > 0; span /= 2) {
    int other = part[t + span];  // fault: lockstep
    if (mended) __syncwarp();
    part[t] = other;  // fault: lockstep
    __syncwarp();
  }
  out[t] = part[0];
}
FAULT(lockstep, "relying on lockstep") {
  fold_warp<<<1, 32>>>(fresh(32), mended);
}

__global__ void count_plainly(int* total, bool mended) {
  if (mended) {
    atomicAdd(total, 1);
  } else {
    *total += 1;  // fault: lost_update
  }
}
FAULT(lost_update, "global memory") {
  count_plainly<<<3, 1>>>(zeros(1), mended);
}

__global__ void raise_flag(int* flag, int writers) {
  if (threadIdx.x < writers) *flag = 1;  // fault: same_value
}
FAULT(same_value, "write-after-write between lanes") {
  raise_flag<<<1, 32>>>(fresh(1), mended ? 1 : 2);
}

__global__ void first_and_last(int* cells, int last_cell) {
  if (blockIdx.x == 0) cells[0] = 1;  // fault: distant_blocks
  if (blockIdx.x == gridDim.x - 1) {
    cells[2] = cells[last_cell];  // fault: distant_blocks
  }
}
FAULT(distant_blocks, "between blocks") {
  first_and_last<<<20000, 1>>>(zeros(3), mended ? 1 : 0);
}

__global__ void bytes_and_words(char* bytes, int* out, int word) {
  int t = threadIdx.x;
  if (t < 4) bytes[t] = t;                                  // fault: sub_word
  if (t == 32) *out = reinterpret_cast<int*>(bytes)[word];  // fault: sub_word
}
FAULT(sub_word, "between warps") {
  bytes_and_words<<<1, 64>>>(zeros<char>(8), fresh(1), mended ? 1 : 0);
}

__global__ void reset_then_count(int* out, bool mended) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;  // fault: atomic_against_plain
  if (mended) __syncthreads();
  atomicAdd(&count, 1);  // fault: atomic_against_plain
  __syncthreads();
  out[threadIdx.x] = count;
}
FAULT(atomic_against_plain, "write-after-write") {
  reset_then_count<<<1, 64>>>(fresh(64), mended);
}

__global__ void hand_over(int* out, bool mended) {
  __shared__ int tray[32];
  int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  if (warp == 0) {
    tray[lane] = lane;  // fault: named_barrier
    asm volatile("bar.arrive 1, 64;" ::: "memory");
  }
  if (warp == 1) asm volatile("bar.sync 1, 64;" ::: "memory");
  if (warp == (mended ? 1 : 2)) out[lane] = tray[lane];  // fault: named_barrier
}
FAULT(named_barrier, "between warps") {
  hand_over<<<1, 96>>>(fresh(32), mended);
}

__device__ __noinline__ void put(int* cell, int value) {
  *cell = value;  // fault: in_a_function
}
__global__ void put_all(int* cells, int stride) {
  put(cells + threadIdx.x * stride, threadIdx.x);
}
FAULT(in_a_function, "write-after-write") {
  put_all<<<1, 8>>>(fresh(8), mended ? 1 : 0);
}

__global__ void copy_ahead(const int* in, int* out, int distance,
                           bool waits_first) {
  __shared__ int tile[64];
  int t = threadIdx.x;
  auto to = static_cast<unsigned>(__cvta_generic_to_shared(tile + t));
  // clang-format off
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(to), "l"(in + t) : "memory");  // fault: late_wait no_wait
  // clang-format on
  if (waits_first) asm volatile("cp.async.wait_all;" ::: "memory");
  __syncthreads();
  if (distance != 0) asm volatile("cp.async.wait_all;" ::: "memory");
  out[t] = tile[t ^ distance];  // fault: late_wait no_wait
}
FAULT(late_wait, "between warps|Wait for it") {
  copy_ahead<<<1, 64>>>(zeros(64), fresh(64), 32, mended);
}
FAULT(no_wait, "not waited for|Wait for it") {
  copy_ahead<<<1, 64>>>(zeros(64), fresh(64), 0, mended);
}
