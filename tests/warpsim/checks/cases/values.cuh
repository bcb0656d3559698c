// Undefined values: a fault when used, and none when only moved about.
#pragma once

#include "case.cuh"

inline int* fresh_or_zeros(bool mended) {
  return mended ? zeros(32) : fresh(32);
}

__global__ void accumulate(int* totals) {
  totals[threadIdx.x] += 2;  // fault: to_host through_copy
}
FAULT(to_host, "uninitialised global") {
  int* totals = fresh_or_zeros(mended);
  accumulate<<<1, 32>>>(totals);
  accumulate<<<1, 32>>>(totals);
  fetch(totals, 32);
}
FAULT(through_copy, "uninitialised global") {
  int *totals = fresh_or_zeros(mended), *copy = zeros(32);
  accumulate<<<1, 32>>>(totals);
  cudaMemcpy(copy, totals, 128, cudaMemcpyDeviceToDevice);
  fetch(copy + 31, 1);
}
CLEAN(undefined_and_never_used) {
  int* totals = fresh(32);
  accumulate<<<1, 32>>>(totals);
  cudaMemset(totals, 0, 64);
  expect(fetch(totals, 16)[15] == 0);
}
CLEAN(partly_written_buffer_is_copied_back) {
  int* cells = fresh(32);
  cudaMemset(cells, 0, 64);
  expect(fetch(cells, 32)[0] == 0);
}
CLEAN(host_writes_managed_memory) {
  int* totals = nullptr;
  cudaMallocManaged(&totals, 128);
  for (int i = 0; i < 32; ++i) totals[i] = i;
  accumulate<<<1, 32>>>(totals);
  expect(fetch(totals, 32)[31] == 33);
}

__global__ void tally(int* totals) {
  atomicAdd(totals, 1);  // fault: through_atomic
}
FAULT(through_atomic, "uninitialised global") {
  int* totals = fresh_or_zeros(mended);
  tally<<<2, 32>>>(totals);
  fetch(totals, 1);
}

__global__ void decide(const int* in, int* out) {
  if (in[threadIdx.x] > 3) atomicAdd(out, 1);  // fault: to_branch
}
FAULT(to_branch, "uninitialised global") {
  decide<<<1, 32>>>(fresh_or_zeros(mended), zeros(1));
}

__global__ void look_up(const int* in, const int* table, int* out) {
  out[threadIdx.x] = table[in[threadIdx.x] & 7];  // fault: to_address
}
FAULT(to_address, "uninitialised global") {
  look_up<<<1, 32>>>(fresh_or_zeros(mended), zeros(8), fresh(32));
}

__global__ void show(const int* in) {
  printf("%d\n", in[0]);  // fault: to_printf
}
FAULT(to_printf, "uninitialised global") {
  show<<<1, 1>>>(fresh_or_zeros(mended));
}

__device__ __noinline__ int twice(int value) { return 2 * value; }

__global__ void sum_tile(int* out, int written, int used) {
  __shared__ int tile[32];
  int t = threadIdx.x;
  if (t < written) tile[t] = 1;
  __syncthreads();
  int value = tile[31 - t];  // fault: through_shuffle
  value = twice(value);
  for (int step = 16; step > 0; step /= 2) {
    int other = __shfl_xor_sync(0xffffffff, value, step);
    value += (31 - (t ^ step)) < used ? other : 0;
  }
  if (t == 31) *out = value;
}
FAULT(through_shuffle, "uninitialised shared") {
  int* out = fresh(1);
  sum_tile<<<1, 32>>>(out, 16, mended ? 16 : 17);
  fetch(out, 1);
}

__global__ void unpack(const unsigned* in, unsigned* out, int shift) {
  *out = *in >> shift & 0xff;  // fault: one_byte
}
FAULT(one_byte, "uninitialised global") {
  unsigned *in = fresh<unsigned>(1), *out = fresh<unsigned>(1);
  cudaMemset(in, 0, 2);
  unpack<<<1, 1>>>(in, out, mended ? 8 : 16);
  decide<<<1, 1>>>(reinterpret_cast<int*>(out), zeros(1));
}

struct alignas(8) Padded {
  char tag;
  int value;
};
__global__ void set_fields(Padded* cell) {
  static_cast<volatile char&>(cell->tag) = 1;
  cell->value = 2;
}
__global__ void copy_whole(const Padded* from, Padded* to) { *to = *from; }
CLEAN(padding_reaches_the_host) {
  Padded* cells = fresh<Padded>(2);
  set_fields<<<1, 1>>>(cells);
  copy_whole<<<1, 1>>>(cells, cells + 1);
  expect(fetch(cells + 1, 1)[0].value == 2);
}

struct alignas(4) Tag {
  char letter;
};
__global__ void set_tags(Tag* tags) { tags[threadIdx.x].letter = 'a'; }
CLEAN(mostly_padding_is_no_unwritten_tail) {
  Tag* tags = fresh<Tag>(32);
  set_tags<<<1, 32>>>(tags);
  expect(fetch(tags, 32)[31].letter == 'a');
}

struct Entry {
  double key;
  int index;
};
struct Wide {
  char tag;
  double values[20];
  short last;
};
template <typename T>
__device__ __noinline__ T pass(T value) {
  return value;
}
__global__ void copy_entries(Entry* out, Wide* wide) {
  __shared__ Entry entries[32];
  int t = threadIdx.x;
  entries[t].key = t * 7 % 32;
  entries[t].index = t;
  wide[t].tag = wide[t].last = 1;
  for (double& value : wide[t].values) value = t;
  __syncthreads();
  Entry best = entries[t];
  if (entries[31 - t].key > best.key) best = entries[31 - t];
  out[t] = best;
  out[32 + t] = pass(entries[t ^ 1]);
  wide[32 + t] = wide[31 - t];
}
CLEAN(structures_are_copied_with_their_padding) {
  Entry* out = fresh<Entry>(64);
  Wide* wide = fresh<Wide>(64);
  copy_entries<<<1, 32>>>(out, wide);
  expect(fetch(out, 64)[32].index == 1 && fetch(wide, 64)[63].last == 1);
}

__global__ void shift_tile(int* out, int written) {
  __shared__ int tile[32];
  if (threadIdx.x < written) tile[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x + 1];  // fault: copied_unwritten
}
FAULT(copied_unwritten, "uninitialised shared") {
  int* out = fresh(32);
  shift_tile<<<1, 30>>>(out, 30);
  fetch(out, mended ? 29 : 30);
}

struct Fields {
  unsigned low : 3, high : 6;
};
__global__ void set_bits(Fields* fields, unsigned* words, int count) {
  fields->low = 5;
  fields->high = count;
  for (int i = 0; i < count; ++i) {
    words[i / 32] = (words[i / 32] & ~(1U << i % 32)) | (i % 3 == 0) << i % 32;
  }
}
__global__ void test_bits(const Fields* fields, const unsigned* words, int* out,
                          int bit) {
  if (fields->low == 5 && words[0] != 0) atomicAdd(out, 1);
  if (words[bit / 32] >> bit % 32 & 1) atomicAdd(out, 1);
}
CLEAN(bits_are_set_one_by_one) {
  Fields* fields = fresh<Fields>(1);
  unsigned* words = fresh<unsigned>(2);
  int* out = zeros(1);
  set_bits<<<1, 1>>>(fields, words, 43);
  test_bits<<<1, 1>>>(fields, words, out, 42);
  expect(fetch(fields, 1)[0].high == 43 && fetch(words, 2)[0] % 16 == 9 &&
         fetch(out, 1)[0] == 2);
}

__global__ void mark_bit(unsigned* word, int bit) {
  *word |= 1U << bit;  // fault: bitmap_not_cleared
}
FAULT(bitmap_not_cleared, "uninitialised global") {
  unsigned* word = mended ? zeros<unsigned>(1) : fresh<unsigned>(1);
  mark_bit<<<1, 1>>>(word, 3);
  fetch(word, 1);
}
