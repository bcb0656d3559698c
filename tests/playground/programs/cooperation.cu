// Threads working together: atomics, libcu++'s tools, and cooperative groups.

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>

#include <cstdio>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda/std/array>
#include <cuda/std/limits>

namespace cg = cooperative_groups;

constexpr int blocks = 3, threads = 64, total = blocks * threads;

struct Totals {
  int sum, difference, least, block_sums, swapped;
  unsigned most, any_bits, odd_bits, wrapped_up, wrapped_down;
  unsigned long long wide_sum;
  long long wide_least;
  float halves;
  double quarters;
  __half2 pair;
  __nv_bfloat16 ones;
};
__managed__ Totals totals;

__global__ void plain_atomics() {
  __shared__ int block_sum;
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0) block_sum = 0;
  __syncthreads();
  atomicAdd_block(&block_sum, i);
  atomicAdd_system(&totals.sum, i);
  atomicSub(&totals.difference, i);
  atomicMin(&totals.least, 5 - i);
  atomicMax(&totals.most, 5U - i);
  atomicOr(&totals.any_bits, 1U << i % 20);
  atomicXor(&totals.odd_bits, i * i);
  atomicInc(&totals.wrapped_up, 100);
  atomicDec(&totals.wrapped_down, 100);
  atomicAdd(&totals.wide_sum, 1ULL << 33);
  atomicMin(&totals.wide_least, -(1LL << 33) * i);
  atomicAdd(&totals.halves, 0.5F);
  atomicAdd(&totals.quarters, 0.25);
  atomicAdd(&totals.pair, __floats2half2_rn(1, 2));
  atomicAdd(&totals.ones, __float2bfloat16(1));
  for (int guess = 0, old;
       (old = atomicCAS(&totals.swapped, guess, guess + 2)) != guess;)
    guess = old;
  __syncthreads();
  if (threadIdx.x == 0)
    atomicAdd(&totals.block_sums, atomicExch(&block_sum, 0));
}

// The last block to finish adds up what the others left.
__device__ int partial[blocks];
__device__ unsigned finished;
__global__ void fences() {
  partial[blockIdx.x] = blockIdx.x + 1;
  __threadfence();
  if (atomicAdd(&finished, 1) != blocks - 1) return;
  __threadfence();
  printf("fences %d\n", partial[0] + partial[1] + partial[2]);
}

template <class T>
using Ref = cuda::atomic_ref<T, cuda::thread_scope_device>;
struct alignas(8) Span {
  int low, high;
};
__device__ cuda::atomic<int, cuda::thread_scope_device> tickets{10};
__device__ cuda::std::atomic<bool> seen{false};
__device__ cuda::binary_semaphore<cuda::thread_scope_device> lock{1};
__device__ int guarded, message, posted, *cursor;
__device__ float largest;
__device__ long long owed;
__device__ Span span;
__device__ uchar4 bytes;

__global__ void ordered_atomics() {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  ++tickets;
  seen = true;
  Ref<float>(largest).fetch_max(i * 0.5F, cuda::memory_order_relaxed);
  Ref<long long>(owed) -= 1LL << 32;
  Ref<int*>(cursor).fetch_add(1);
  Ref<unsigned char>(i % 2 ? bytes.y : bytes.w).fetch_add(3);
  Span old = Ref<Span>(span).load();
  while (!Ref<Span>(span).compare_exchange_weak(old,
                                                {old.low - 1, old.high + 2})) {
  }
  if (threadIdx.x != 0) return;
  lock.acquire();
  guarded += 7;
  lock.release();
  if (blockIdx.x == 0) {
    message = 42;
    cuda::atomic_thread_fence(cuda::memory_order_release,
                              cuda::thread_scope_device);
    Ref<int>(posted).store(1, cuda::memory_order_relaxed);
  } else if (blockIdx.x == 1) {
    Ref<int>(posted).wait(0, cuda::memory_order_acquire);
    printf("message %d\n", message);
  }
}

__global__ void print_ordered_atomics() {
  printf("ordered %d %d %d %g %lld %d %d %d %d %d %d\n", tickets.load(),
         seen.load(), guarded, largest, owed, int(size_t(cursor)), bytes.x,
         bytes.y, bytes.w, span.low, span.high);
}

constexpr int columns = 24;

__device__ unsigned describe(const cg::thread_group& group) {
  group.sync();
  return group.size() * 1000 + group.thread_rank();
}

__global__ void groups(unsigned* out) {
  const cg::thread_block block = cg::this_thread_block();
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const auto tile = cg::tiled_partition<8>(warp);
  const int i = cg::this_grid().thread_rank(), value = i * 37 % 23;
  const auto side = cg::binary_partition(warp, value % 2);
  const auto label = cg::labeled_partition(warp, value % 5);
  const cuda::std::array<unsigned, columns> results{
      describe(block),
      describe(tile),
      describe(side),
      describe(cg::tiled_partition(block, 16)),
      describe(cg::tiled_partition(side, 4)),
      describe(cg::this_thread()),
      warp.meta_group_rank() * 100 + warp.meta_group_size(),
      tile.meta_group_rank() * 100 + tile.meta_group_size(),
      unsigned(label.meta_group_rank() * 100 + label.meta_group_size()),
      unsigned(tile.shfl(value, 3)),
      unsigned(tile.shfl_xor(make_double2(1, value), 1).y),
      unsigned(label.shfl_down(value, 1)),
      unsigned(side.shfl_up(value, 2)),
      tile.ballot(value > 9),
      side.ballot(value > 9),
      tile.match_any(value % 3),
      unsigned(tile.all(value) + 2 * tile.any(!value)),
      unsigned(cg::reduce(warp, value, cg::plus<int>())),
      unsigned(cg::reduce(label, float(value), cg::greater<float>())),
      unsigned(cg::reduce(tile, value, cg::less<int>())),
      unsigned(cg::inclusive_scan(label, value)),
      unsigned(cg::exclusive_scan(tile, value)),
      unsigned(cg::invoke_one_broadcast(tile, [] { return 5; })),
      block.group_index().x + block.thread_index().y * 10 +
          block.dim_threads().x * 100};
  for (int column = 0; column < columns; ++column)
    out[column * total + i] = results[column];
}

__global__ void rotate_across_grid(unsigned* values) {
  const cg::grid_group grid = cg::this_grid();
  for (int round = 0; round < 3; ++round) {
    const unsigned next = values[(grid.thread_rank() + 70) % grid.size()];
    grid.sync();
    values[grid.thread_rank()] = next + round;
    cg::sync(grid);
  }
}

#pragma nv_diag_suppress static_var_with_dynamic_init
__global__ void staged_copies(const unsigned* in, unsigned* out) {
  __shared__ alignas(16) unsigned staged[2][threads];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  const auto block = cg::this_thread_block();
  const int i = threadIdx.x, mirror = threads - 1 - i;
  if (i == 0) init(&barrier, threads);

  __pipeline_memcpy_async(&staged[0][i], in + i, sizeof *in);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  unsigned sum = staged[0][i];

  cg::memcpy_async(block, staged[1], in + threads, sizeof staged[1]);
  cg::wait(block);
  sum += 3 * staged[1][mirror];

  cuda::memcpy_async(block, staged[0], in + 2 * threads,
                     cuda::aligned_size_t<16>(sizeof staged[0]), barrier);
  barrier.arrive_and_wait();
  sum += 5 * staged[0][mirror];
  barrier.wait(barrier.arrive());

  auto pipeline = cuda::make_pipeline(block, &state);
  for (int row = 0, fetched = 0; row < 6; ++row) {
    for (; fetched < 6 && fetched < row + 2; ++fetched) {
      pipeline.producer_acquire();
      cuda::memcpy_async(block, staged[fetched % 2], in + fetched * threads,
                         sizeof staged[0], pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    sum += row * staged[row % 2][mirror];
    pipeline.consumer_release();
  }
  out[i] = sum % cuda::std::numeric_limits<short>::max();
}

void print_digest(const char* name, const unsigned* values, int count) {
  cudaDeviceSynchronize();
  unsigned digest = 0;
  for (int i = 0; i < count; ++i) digest = digest * 31 + values[i];
  std::printf("%s %08x\n", name, digest);
}

int main() {
  plain_atomics<<<blocks, threads>>>();
  cudaDeviceSynchronize();
  const Totals t = totals;
  std::printf("signed %d %d %d %d %d\n", t.sum, t.difference, t.least,
              t.block_sums, t.swapped);
  std::printf("unsigned %u %x %x %u %u\n", t.most, t.any_bits, t.odd_bits,
              t.wrapped_up, t.wrapped_down);
  std::printf("wide %llu %lld\n", t.wide_sum, t.wide_least);
  std::printf("real %g %g %g %g\n", t.halves, t.quarters, __high2float(t.pair),
              float(t.ones));

  fences<<<blocks, 1>>>();
  ordered_atomics<<<blocks, threads>>>();
  print_ordered_atomics<<<1, 1>>>();

  unsigned* out;
  cudaMallocManaged(&out, columns * total * sizeof *out);
  groups<<<blocks, dim3(16, 4)>>>(out);
  for (int column = 0; column < columns; ++column)
    print_digest("groups", out + column * total, total);
  void* arguments[] = {&out};
  cudaLaunchCooperativeKernel(rotate_across_grid, blocks, threads, arguments);
  print_digest("grid", out, total);
  staged_copies<<<1, threads>>>(out + total, out);
  print_digest("copies", out, threads);
  cudaFree(out);

  cuda::atomic<short> on_host(5);
  on_host += 3;
  std::printf("host %d\n", on_host.fetch_min(2));
  return cudaGetLastError();
}
