// Faults in what the host asks for.
#pragma once

#include "case.cuh"

__global__ void idle(int* out) {
  if (out != nullptr) *out = 0;
}

FAULT(large_block, "failed launch of idle") {
  idle<<<1, 32>>>(nullptr);
  if (!mended) idle<<<1, dim3(64, 32)>>>(nullptr);  // fault: large_block
  cudaDeviceSynchronize();
}
FAULT(empty_grid, "never read") {
  int blocks = 10 / 256;
  idle<<<blocks, 256>>>(nullptr);  // fault: empty_grid
  if (mended) cudaPeekAtLastError();
}
FAULT(much_shared_memory, "never read") {
  for (int i = 0; i < 3; ++i) {
    idle<<<1, 1, 1 << 20>>>(nullptr);  // fault: much_shared_memory
  }
  if (mended) cudaGetLastError();
}

// These have names of their own, by which warpsim finds them in the source.
void long_copy(bool mended) {
  int host[9], *cells = zeros(8), size = mended ? 32 : 36;
  cudaMemcpy(host, cells, size, cudaMemcpyDeviceToHost);  // fault: long_copy
}
FAULT(long_copy, "out-of-bounds cudaMemcpy") { long_copy(mended); }
void long_fill(bool mended) {
  cudaMemset(fresh(8) + 1, 0, mended ? 28 : 32);  // fault: long_fill
}
FAULT(long_fill, "out-of-bounds cudaMemset") { long_fill(mended); }
void second_free(bool mended) {
  int* cells = fresh(8);
  for (int i = mended; i < 2; ++i) cudaFree(cells);  // fault: second_free
}
FAULT(second_free, "invalid cudaFree") { second_free(mended); }

__global__ void chatter() {
  printf("%d\n", threadIdx.x);  // fault: lost_lines
}
FAULT(lost_lines, "lost to a full buffer") {
  chatter<<<mended ? 1 : 256, 256>>>();
}

__constant__ int setting;
void symbol_address(bool mended) {
  int value = 1;
  const void* symbol = mended ? &setting : &value;
  cudaMemcpyToSymbol(symbol, &value, 4);  // fault: symbol_address
}
FAULT(symbol_address, "refused cudaMemcpyToSymbol|no &") {
  symbol_address(mended);
}
void narrow_pitch(bool mended) {
  int host[32], *rows = zeros(32), pitch = mended ? 32 : 8;
  const auto any = cudaMemcpyDefault;
  cudaMemcpy2D(host, pitch, rows, 32, 32, 4, any);  // fault: narrow_pitch
}
FAULT(narrow_pitch, "refused cudaMemcpy2D|in bytes") { narrow_pitch(mended); }
