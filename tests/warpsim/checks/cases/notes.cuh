// What is often a mistake, but not surely one.
#pragma once

#include <cuda_fp16.h>

#include "case.cuh"

__global__ void number(int* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i;
}
void short_grid(bool mended) {
  int host[100], *out = fresh(100);
  number<<<(mended ? 131 : 100) / 32, 32>>>(out, 100);  // fault: short_grid
  cudaMemcpy(host, out, 400, cudaMemcpyDeviceToHost);   // fault: short_grid
}
NOTE(short_grid, "wrote the end of a result|Round") { short_grid(mended); }
CLEAN(buffer_is_larger_than_its_data) {
  int* out = fresh(100);
  number<<<2, 32>>>(out, 50);
  expect(fetch(out, 100)[49] == 49);
}

__noinline__ void one_frame(bool frees) {
  int* scratch = nullptr;
  cudaMalloc(&scratch, 128);  // fault: leak
  number<<<1, 32>>>(scratch, 32);
  if (frees) cudaFree(scratch);
}
NOTE(leak, "leaks again and again") {
  for (int frame = 0; frame < 20; ++frame) one_frame(mended);
}
CLEAN(many_buffers_last_to_the_end) {
  int* buffers[20];
  for (int*& buffer : buffers) buffer = fresh(32);
  for (int* buffer : buffers) number<<<1, 32>>>(buffer, 32);
  expect(fetch(buffers[19], 32)[31] == 31);
}

__global__ void sum_active(int* out) {
  unsigned mask = __activemask();
  out[threadIdx.x] += __shfl_xor_sync(mask, 1, 1);  // fault: active_mask
}
__global__ void take_tickets(int* count) {
  unsigned mask = __activemask();
  int leader = __ffs(mask) - 1, first = 0;
  if (threadIdx.x == leader) first = atomicAdd(count, __popc(mask));
  count[1 + threadIdx.x] = __shfl_sync(mask, first, leader);
}
NOTE(active_mask, "__activemask()") {
  (mended ? take_tickets : sum_active)<<<1, 32>>>(zeros(33));
}

__global__ void normalise(float* out, float x, float y) {
  float weight = expf(x);  // fault: nan_overflow
  float root = sqrtf(y);   // fault: nan_root
  float share = weight / (weight + 1);
  *out = share + root;
}
NOTE(nan_overflow, "an infinity") {
  normalise<<<1, 1>>>(fresh<float>(1), mended ? 10 : 100, 1);
}
NOTE(nan_root, "a NaN") {
  normalise<<<1, 1>>>(fresh<float>(1), 1, mended ? 1 : -1);
}

__global__ void logarithms(float* out, double* wide, float x, double y) {
  *out = logf(x);  // fault: nan_log_of_zero nan_log_of_negative
  *wide = 1 / y;   // fault: nan_division
}
NOTE(nan_log_of_zero, "an infinity") {
  logarithms<<<1, 1>>>(fresh<float>(1), fresh<double>(1), mended, 1);
}
NOTE(nan_log_of_negative, "a NaN") {
  logarithms<<<1, 1>>>(fresh<float>(1), fresh<double>(1), mended ? 1 : -1, 1);
}
NOTE(nan_division, "an infinity") {
  logarithms<<<1, 1>>>(fresh<float>(1), fresh<double>(1), 1, mended);
}

__global__ void narrow(half* out, float x) {
  *out = __float2half(x);  // fault: nan_half
}
NOTE(nan_half, "an infinity") {
  narrow<<<1, 1>>>(fresh<half>(1), mended ? 6e4 : 7e4);
}

__global__ void mask_scores(float* out, float x, float given) {
  float score = threadIdx.x < 16 ? x : -INFINITY;
  float gate = 1 / (1 + expf(x));
  out[threadIdx.x] = score;
  out[32 + threadIdx.x] = expf(score - x) + gate + tanhf(x) + given;
}
CLEAN(nan_infinities_on_purpose) {
  float* out = fresh<float>(64);
  mask_scores<<<1, 32>>>(out, 200, INFINITY);
  expect(fetch(out, 64)[31] < 0);
}
