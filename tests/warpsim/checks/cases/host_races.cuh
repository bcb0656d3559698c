// The host against the device.
#pragma once

#include <atomic>
#include <thread>

#include "case.cuh"

inline int* managed(int count) {
  int* memory = nullptr;
  cudaMallocManaged(&memory, count * sizeof(int));
  return memory;
}
inline int* pinned(int count) {
  int* memory = nullptr;
  cudaMallocHost(&memory, count * sizeof(int));
  return memory;
}

__global__ void set_cells(int* cells) {
  cells[threadIdx.x] = 1;  // fault: early_read wrong_stream pool_free late_free
}
FAULT(early_read, "between the host and the device|cudaDeviceSynchronize") {
  int *cells = managed(64), sum = 0;
  set_cells<<<1, 8>>>(cells + 40);
  if (mended) cudaDeviceSynchronize();
  for (int i = 0; i < 64; ++i) sum += cells[i];
  expect(sum == 8 || !mended);
}
FAULT(wrong_stream, "read-after-write between the host") {
  int* cells = pinned(32);
  cudaStream_t first = new_stream(), second = new_stream();
  set_cells<<<1, 32, 0, first>>>(cells);
  for (int i = 0; i < 9; ++i) cudaMemsetAsync(fresh(1), 0, 4, second);
  cudaStreamSynchronize(mended ? first : second);
  expect(cells[5] < 2);
}

__global__ void read_through(int** holder, int* out) {
  *out = **holder;  // fault: early_write
}
FAULT(early_write, "write-after-read between the host") {
  int *cell = managed(1), **holder = fresh<int*>(1);
  cudaMemcpy(holder, &cell, sizeof cell, cudaMemcpyHostToDevice);
  read_through<<<1, 1>>>(holder, fresh(1));
  if (mended) cudaDeviceSynchronize();
  *cell = 2;
}

void reuse_buffer(bool mended) {
  int *staged = pinned(32), *cells = fresh(32);
  const auto any = cudaMemcpyDefault;
  cudaMemcpyAsync(cells, staged, 128, any);  // fault: reuse_buffer
  if (mended) cudaStreamSynchronize(nullptr);
  staged[31] = 1;
}
FAULT(reuse_buffer, "between the host and the device") { reuse_buffer(mended); }

CLEAN(host_and_device_share_out_a_page) {
  int* cells = managed(64);
  set_cells<<<1, 32>>>(cells);
  for (int i = 32; i < 64; ++i) cells[i] = i;
  cudaDeviceSynchronize();
  expect(cells[31] == 1 && cells[63] == 63);
}

CLEAN(files_use_the_other_half_of_a_buffer) {
  constexpr int half = 1 << 16;
  int* cells = pinned(2 * half);
  std::FILE* file = std::tmpfile();
  cells[2 * half - 1] = 9;
  set_cells<<<1, 32>>>(cells);
  expect(std::fwrite(cells + half, sizeof(int), half, file) == half);
  cells[2 * half - 1] = 0;
  std::rewind(file);
  set_cells<<<1, 32>>>(cells);
  expect(std::fread(cells + half, sizeof(int), half, file) == half);
  expect(cells[2 * half - 1] == 9);
}

__global__ void post_letter(int* letter, volatile int* flag) {
  *letter = 7;
  __threadfence_system();
  *flag = 1;
}
CLEAN(host_polls_a_flag) {
  int* cells = pinned(2);
  post_letter<<<1, 1>>>(cells, cells + 1);
  while (*static_cast<volatile int*>(cells + 1) == 0) {
  }
  expect(cells[0] == 7);
}

__global__ void double_cells(int* cells) {
  cells[threadIdx.x] *= 2;  // fault: pageable_copy
}
CLEAN(callback_tells_the_host) {
  static std::atomic<bool> is_done;
  int *cells = fresh(32), *shown = pinned(32);
  cudaStream_t first = new_stream(), second = new_stream();
  set_cells<<<1, 32, 0, first>>>(cells);
  set_cells<<<1, 32, 0, first>>>(shown);
  cudaLaunchHostFunc(
      first, [](void* cell) { is_done = *static_cast<int*>(cell) == 1; },
      shown);
  while (!is_done) std::this_thread::yield();
  expect(shown[31] == 1);
  double_cells<<<1, 32, 0, second>>>(cells);
}

void pageable_copy(bool mended) {
  int host[32] = {}, *cells = fresh(32);
  cudaStream_t stream =
      new_stream(mended ? cudaStreamDefault : cudaStreamNonBlocking);
  cudaMemcpy(cells, host, 128, cudaMemcpyHostToDevice);  // fault: pageable_copy
  double_cells<<<1, 32, 0, stream>>>(cells);
}
FAULT(pageable_copy, "between streams|pageable") { pageable_copy(mended); }

FAULT(pool_free, "freed memory|cudaFreeAsync") {
  int* cells = nullptr;
  cudaStream_t stream = new_stream();
  cudaMallocAsync(&cells, 128, stream);
  set_cells<<<1, 32, 0, stream>>>(cells);
  if (mended) cudaStreamSynchronize(stream);
  cudaFree(cells);
}
void late_free(bool mended) {
  int* cells = nullptr;
  cudaStream_t first = new_stream(), second = new_stream();
  cudaMallocAsync(&cells, 128, first);
  set_cells<<<1, 32, 0, first>>>(cells);
  for (int i = 0; i < 9; ++i) cudaMemsetAsync(fresh(1), 0, 4, second);
  cudaStreamSynchronize(mended ? first : second);
  cudaFree(cells);  // fault: late_free
}
FAULT(late_free, "may still be in use") { late_free(mended); }

__global__ void set_one(int* cell) {
  *cell = 1;  // fault: sleeps_instead registered
}
FAULT(sleeps_instead, "read-after-write between the host") {
  int* cell = managed(1);
  set_one<<<1, 1>>>(cell);
  std::this_thread::sleep_for(std::chrono::milliseconds(mended ? 0 : 700));
  if (mended) cudaDeviceSynchronize();
  expect(*cell < 2);
}
FAULT(registered, "write-after-write between the host") {
  static int cells[4];
  cudaHostRegister(cells, sizeof cells, cudaHostRegisterMapped);
  set_one<<<1, 1>>>(cells);
  cells[mended ? 1 : 0] = 2;
}
