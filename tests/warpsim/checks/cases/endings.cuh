// What ends a kernel, other than a bad address.
#pragma once

#include <cassert>

#include "case.cuh"

__global__ void give_up(bool goes_on) {
  if (!goes_on) __trap();  // fault: trap
}
FAULT(trap, "trap") { give_up<<<1, 1>>>(mended); }

__global__ void insist_on(bool holds) {
  assert(holds);  // fault: assertion
}
FAULT(assertion, "assertion") { insist_on<<<1, 1>>>(mended); }

__device__ __noinline__ int climb(int height, int pick) {
  int rungs[8];
  for (int i = 0; i < 8; ++i) rungs[i] = height * i;
  if (height == 0) return 0;
  int below = climb(height - 1, pick);  // fault: deep_recursion
  return below + rungs[(below + pick) % 8];
}
__global__ void start_climb(int* out, int height) { *out = climb(height, 3); }
FAULT(deep_recursion, "stack overflow|cudaLimitStackSize") {
  if (mended) cudaDeviceSetLimit(cudaLimitStackSize, 8192);
  start_climb<<<1, 1>>>(fresh(1), 50);
}

__device__ __noinline__ int use_much_stack(int index) {
  int table[1000];
  for (int i = 0; i < 1000; ++i) table[i] = i * index;
  return table[index];
}
__global__ void call_once(int* out) { *out = use_much_stack(*out + 5); }
CLEAN(large_frame_without_recursion) {
  int* out = zeros(1);
  call_once<<<1, 1>>>(out);
  expect(fetch(out, 1)[0] == 25);
}

struct Shape {
  __host__ __device__ virtual int sides() const { return 3; }
};
__global__ void make_shape(Shape* at) { new (at) Shape; }
__global__ void count_sides(const Shape* shape, int* out) {
  *out = shape->sides();  // fault: host_virtual_table
}
FAULT(host_virtual_table, "virtual function|Construct") {
  Shape made, *shape = fresh<Shape>(1);
  cudaMemcpy(shape, &made, sizeof made, cudaMemcpyHostToDevice);
  if (mended) make_shape<<<1, 1>>>(shape);
  count_sides<<<1, 1>>>(shape, fresh(1));
}
