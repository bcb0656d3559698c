// Barriers, masks and deadlock.
#pragma once

#include "case.cuh"

__global__ void barrier_in_branch(int* out, int takers) {
  if (threadIdx.x < takers) {
    __syncthreads();  // fault: skipped_by_a_warp skipped_by_lanes
    out[64 + threadIdx.x] = 1;
  }
  out[threadIdx.x] = 2;  // fault: skipped_by_a_warp skipped_by_lanes
}
FAULT(skipped_by_a_warp, "skipped barrier") {
  barrier_in_branch<<<1, 64>>>(fresh(128), mended ? 64 : 32);
}
FAULT(skipped_by_lanes, "skipped barrier") {
  barrier_in_branch<<<1, 32>>>(fresh(128), mended ? 32 : 5);
}

__global__ void barrier_in_loop(int* out, int spread) {
  for (int i = 0; i <= threadIdx.x / spread; ++i) {
    __syncthreads();  // fault: uneven_loop
  }
  out[threadIdx.x] = 1;
  __syncthreads();  // fault: uneven_loop
}
FAULT(uneven_loop, "skipped barrier") {
  barrier_in_loop<<<1, 64>>>(fresh(64), mended ? 64 : 32);
}

__global__ void leave_early(int* out, int n) {
  __shared__ int tile[64];
  int t = threadIdx.x;
  for (int round = 0; round < n; ++round) {
    tile[t] = round;
    if (t >= n - round) return;
    __syncthreads();
    out[t] = tile[t + 1];
    __syncthreads();
  }
}
CLEAN(threads_return_before_a_barrier) {
  int* out = fresh(64);
  leave_early<<<1, 64>>>(out, 40);
  expect(fetch(out, 1)[0] == 39);
}

__global__ void outside_mask(int* out, unsigned mask) {
  out[threadIdx.x] = __any_sync(mask, out[threadIdx.x]);  // fault: not_in_mask
}
FAULT(not_in_mask, "vote with a wrong mask") {
  outside_mask<<<1, 32>>>(zeros(32), mended ? 0xffffffff : 0xffff);
}

__global__ void vote_in_branch(int* out, unsigned mask) {
  int votes = 0;
  if (threadIdx.x < 16)
    votes = __ballot_sync(mask, 1);  // fault: lanes_go_round
  out[threadIdx.x] = votes;          // fault: lanes_go_round
}
FAULT(lanes_go_round, "vote with a wrong mask") {
  vote_in_branch<<<1, 32>>>(fresh(32), mended ? 0xffff : 0xffffffff);
}

__global__ void shuffle_then_barrier(int* out, unsigned mask) {
  int value = threadIdx.x;
  if (value < 16)
    value = __shfl_sync(mask, value, 0);  // fault: lanes_never_come
  __syncthreads();
  out[threadIdx.x] = value;
}
FAULT(lanes_never_come, "shuffle with a wrong mask") {
  shuffle_then_barrier<<<1, 32>>>(fresh(32), mended ? 0xffff : 0xffffffff);
}

__global__ void read_next_lane(int* out, int n, int users) {
  int t = threadIdx.x;
  if (t >= n) return;
  int next = __shfl_down_sync(0xffffffff, t, 1);  // fault: absent_source
  out[t] = t < users ? next : 0;
}
FAULT(absent_source, "a lane that takes no part") {
  int* out = fresh(20);
  read_next_lane<<<1, 32>>>(out, 20, mended ? 19 : 20);
  fetch(out, 20);
}

__global__ void two_barriers(int second) {
  int barrier = threadIdx.x < 32 ? 1 : second;
  asm volatile("bar.sync %0, 64;" ::"r"(barrier));  // fault: crossed_barriers
}
FAULT(crossed_barriers, "deadlock") { two_barriers<<<1, 64>>>(mended ? 1 : 2); }

__global__ void keep_lock(int* lock, bool gives_back) {
  while (atomicCAS(lock, 0, 1) != 0);  // fault: lock_never_released
  if (gives_back) atomicExch(lock, 0);
}
FAULT(lock_never_released, "deadlock") {
  keep_lock<<<2, 1>>>(zeros(1), mended);
}

__global__ void retire_in_turn(int* out, int n) {
  int t = threadIdx.x, sum = 0;
  for (int left = n; left > 0; left /= 2) {
    if (t >= left) {
      out[t] = sum;
      return;
    }
    __syncthreads();
    sum += left;
  }
  out[t] = sum;
}
__global__ void retire_after_barrier(int* out, int n) {
  int t = threadIdx.x;
  for (int round = 0;; ++round) {
    __syncthreads();
    if (t >= n >> round) {
      out[t] = round;
      return;
    }
  }
}
CLEAN(store_before_an_early_return) {
  int* out = fresh(128);
  retire_in_turn<<<1, 64>>>(out, 40);
  retire_after_barrier<<<1, 64>>>(out + 64, 40);
  expect(fetch(out, 128)[39] == 40);
}
