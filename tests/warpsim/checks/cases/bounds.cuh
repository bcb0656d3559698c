// Accesses to memory that is not the kernel's to touch.
#pragma once

#include "case.cuh"

__global__ void peek(const int* cells, int* out, int shift) {
  int i = threadIdx.x + shift;
  *out = cells[i];  // fault: past before far host stack null freed interior
}
FAULT(past, "read past the end of peek's 1st argument") {
  peek<<<1, 1>>>(zeros(25), fresh(1), mended ? 24 : 25);
}
FAULT(before, "read before the start of peek's 1st argument") {
  zeros(64);
  peek<<<1, 1>>>(zeros(64), fresh(1), mended ? 0 : -1);
}
FAULT(interior, "past the end of peek's 1st argument") {
  peek<<<1, 1>>>(zeros(128) + 64, fresh(1), mended ? 63 : 64);
}
FAULT(far, "out-of-bounds read past the end") {
  peek<<<1, 1>>>(zeros(25), fresh(1), mended ? 0 : 100'000'000);
}
FAULT(host, "host pointer") {
  static std::vector<int> host(8);
  peek<<<1, 1>>>(mended ? zeros(8) : host.data(), fresh(1), 3);
}
FAULT(stack, "host pointer") {
  int host[8] = {};
  peek<<<1, 1>>>(mended ? zeros(8) : host, fresh(1), 0);
}
FAULT(null, "null pointer") {
  peek<<<1, 1>>>(mended ? zeros(8) : nullptr, fresh(1), 3);
}
FAULT(freed, "freed memory") {
  int* cells = zeros(8);
  if (!mended) cudaFree(cells);
  peek<<<1, 1>>>(cells, fresh(1), 0);
}

__global__ void add_unguarded(const int* a, const int* b, int* sum) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  sum[i] = a[i] + b[i];  // fault: unguarded_tail
}
FAULT(unguarded_tail, "out-of-bounds") {
  int n = mended ? 128 : 100;
  add_unguarded<<<2, 64>>>(zeros(n), zeros(n), fresh(n));
}

__global__ void two_tiles(int* out, int shift) {
  __shared__ int left[32], right[32];
  int t = threadIdx.x;
  left[t] = right[t] = t;
  __syncthreads();
  out[t] = left[t + shift];  // fault: next_array
  out[t + 32] = right[31 - t];
}
FAULT(next_array, "past the end of the shared variable left") {
  two_tiles<<<1, 32>>>(fresh(64), mended ? 0 : 32);
}

__global__ void either_tile(int* out) {
  __shared__ int buffers_a[32], buffers_b[32];
  int *from = buffers_a, *to = buffers_b;
  from[threadIdx.x] = 1;
  for (int step = 0; step < out[0]; ++step) {
    __syncthreads();
    to[threadIdx.x] = from[31 - threadIdx.x] + 1;
    int* spare = from;
    from = to;
    to = spare;
  }
  out[1 + threadIdx.x] = from[threadIdx.x];
}
CLEAN(pointers_swap_between_shared_arrays) {
  int *out = fresh(33), steps = 7;
  cudaMemcpy(out, &steps, sizeof steps, cudaMemcpyHostToDevice);
  either_tile<<<1, 32>>>(out);
  expect(fetch(out, 33)[32] == 8);
}

__global__ void stage(int* out) {
  extern __shared__ int staged[];
  staged[threadIdx.x] = 1;  // fault: no_size size_in_elements
  __syncthreads();
  out[threadIdx.x] = staged[0];
}
FAULT(no_size, "dynamic shared memory") {
  stage<<<1, 64, mended ? 256 : 0>>>(fresh(64));
}
FAULT(size_in_elements, "dynamic shared memory") {
  stage<<<1, 64, mended ? 256 : 64>>>(fresh(64));
}

__global__ void use_local(int* out, int index) {
  int own[8];
  for (int i = 0; i < 8; ++i) own[i] = out[i];
  own[index] = 1;  // fault: local_array
  out[0] = own[out[1]];
}
FAULT(local_array, "local arrays") {
  use_local<<<1, 1>>>(zeros(8), mended ? 7 : 8);
}

__constant__ int weights[5] = {1, 2, 3, 4, 5};
__device__ int scores[5];

__global__ void use_symbols(int weight, int score) {
  int value = weights[weight];  // fault: constant_array
  scores[score] = value;        // fault: device_array
}
FAULT(constant_array, "past the end of the variable weights") {
  use_symbols<<<1, 1>>>(mended ? 4 : 5, 0);
}
FAULT(device_array, "past the end of the variable scores") {
  use_symbols<<<1, 1>>>(0, mended ? 4 : 5);
}

__global__ void widen(int* cells, int shift) {
  *reinterpret_cast<long long*>(cells + shift) = 1;  // fault: misaligned
}
FAULT(misaligned, "misaligned write") {
  widen<<<1, 1>>>(fresh(8), mended ? 2 : 1);
}

__global__ void use_heap(int* out, int index, bool frees_first) {
  auto* own = static_cast<volatile int*>(malloc(3 * sizeof(int)));
  if (frees_first) free(const_cast<int*>(own));
  own[index] = 1;  // fault: heap_overrun heap_freed
  out[blockIdx.x] = 1;
  if (!frees_first) free(const_cast<int*>(own));
}
FAULT(heap_overrun, "past the end of a block from the kernel's malloc") {
  use_heap<<<9, 1>>>(fresh(9), mended ? 2 : 3, false);
}
FAULT(heap_freed, "freed memory") { use_heap<<<1, 1>>>(fresh(1), 0, !mended); }

__global__ void two_locals(int* out, int index) {
  int first[8], second[8];
  for (int i = 0; i < 8; ++i) first[i] = second[i] = out[i];
  first[index] = 1;  // fault: next_local_array
  second[out[2]] = 2;
  out[0] = first[out[1]] + second[out[1]];
}
FAULT(next_local_array, "one of the thread's local arrays") {
  two_locals<<<1, 1>>>(zeros(8), mended ? 7 : 8);
}

__global__ void mark_rows(char* rows, size_t pitch) {
  int* row = reinterpret_cast<int*>(rows + blockIdx.x * pitch);
  row[threadIdx.x] = 1;  // fault: row_padding
}
FAULT(row_padding, "in the padding") {
  char* rows = nullptr;
  size_t pitch = 0;
  cudaMallocPitch(&rows, &pitch, 30 * sizeof(int), 4);
  mark_rows<<<4, mended ? 30 : 31>>>(rows, pitch);
}

__global__ void look_left(const int* in, int* out, unsigned step) {
  out[threadIdx.x] = in[threadIdx.x - step];  // fault: below_zero
}
FAULT(below_zero, "1st argument, by an index that wrapped|at least 0") {
  int* in = zeros(32);
  look_left<<<1, 32>>>(in, fresh(32), mended ? 0 : 1);
}
__global__ void look_far(const char* in, int* out, int row, int width) {
  *out = in[row * width];  // fault: index_overflow
}
FAULT(index_overflow, "out-of-bounds|64 bits") {
  look_far<<<1, 1>>>(zeros<char>(1), fresh(1), mended ? 0 : 50000, 50000);
}

__device__ __noinline__ void count_up(int* cells, int count) {
  for (int i = 0; i < count; ++i) cells[i] = i;  // fault: through_a_call
}
__device__ __noinline__ void count_up_from(int* cells, int first, int count) {
  count_up(cells + first, count);
}
__global__ void pass_locals(int* out, int count) {
  int first[8], second[8];
  count_up(second, 8);
  count_up_from(first, 1, count);
  out[0] = first[1 + out[1]] + second[out[1]];
}
FAULT(through_a_call, "one of the thread's local arrays") {
  pass_locals<<<1, 1>>>(zeros(2), mended ? 7 : 8);
}
