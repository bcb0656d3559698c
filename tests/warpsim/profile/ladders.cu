// Launches each step of three ladders, and then shared-memory accesses of each
// width in many patterns, for both Nsight Compute and warpsim to count.

#include "matmul/ladder.cuh"
#include "memory/ladder.cuh"
#include "reduction/ladder.cuh"
#include "support/device_buffer.cuh"

namespace banks {

// Each gives the element that a lane touches, or -1 if the lane sits out.
#define PATTERN(name, element)                             \
  struct name {                                            \
    __device__ static int of(int lane) { return element; } \
  }
PATTERN(dense, lane);
PATTERN(broadcast, lane / 32);
PATTERN(stride_2, lane * 2);
PATTERN(stride_3, lane * 3);
PATTERN(stride_32, lane * 32);
PATTERN(pairs, lane / 2);
PATTERN(pairs_stride_2, lane / 2 * 2);
PATTERN(pairs_stride_32, lane / 2 * 32);
PATTERN(crossed_pairs_stride_2, (lane / 4 * 2 + lane % 2) * 2);
PATTERN(two_rows, lane % 2 * 32);
PATTERN(repeated_eights, lane % 8);
PATTERN(a_row_a_quarter, lane / 8 * 32);
PATTERN(a_row_a_half, lane / 16 * 32);
PATTERN(first_four, lane < 4 ? lane * 32 : -1);
PATTERN(even_lanes, lane % 2 == 0 ? lane : -1);
PATTERN(one_a_quarter, lane % 8 == 0 ? lane * 4 : -1);
#undef PATTERN

template <typename T, typename Pattern>
__global__ void touch(T value, T* out) {
  __shared__ T cells[1024];
  const int element = Pattern::of(threadIdx.x);
  if (element >= 0) cells[element] = value;
  __syncthreads();
  if (element >= 0) out[threadIdx.x] = cells[element];
}

template <typename T, typename... Patterns>
void touch_each(float* out) {
  (touch<T, Patterns><<<1, 32>>>(T{}, reinterpret_cast<T*>(out)), ...);
}

template <typename T>
void touch_all(float* out) {
  touch_each<T, dense, broadcast, stride_2, stride_3, stride_32, pairs,
             pairs_stride_2, pairs_stride_32, crossed_pairs_stride_2, two_rows,
             repeated_eights, a_row_a_quarter, a_row_a_half, first_four,
             even_lanes, one_a_quarter>(out);
}

}  // namespace banks

int main() {
  constexpr int side = 256, depth = 64, elements = side * side;
  support::DeviceBuffer<float> a(elements), b(elements), c(elements);
  a.fill_bytes(0);
  b.fill_bytes(0);

  for (const memory::Step& step : memory::ladder) {
    step.launch(a.data(), c.data(), side, side);
  }
  reduction::Scratch<float> scratch(elements);
  for (const auto& step : reduction::ladder<float>()) {
    step.sum(a.data(), elements, scratch, c.data());
  }
  for (const matmul::Step& step : matmul::ladder) {
    step.launch({a.data(), side, depth}, {b.data(), depth, side},
                {c.data(), side, side});
  }
  banks::touch_each<float, banks::broadcast, banks::stride_2, banks::stride_32,
                    banks::two_rows>(c.data());
  banks::touch_all<float2>(c.data());
  banks::touch_all<float4>(c.data());
  CUDA_FINISH();
}
