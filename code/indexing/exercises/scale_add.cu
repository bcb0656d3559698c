#include <scale_add.cuh>

#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

bool passes(std::size_t n, int blocks, int threads) {
  auto host_x = support::random_vector<int>(n, 1, 999, n);
  auto expected = support::random_vector<int>(n, 1, 999, n + 1);
  support::DeviceBuffer<int> x(host_x), y(expected);
  int scale = 2 + blocks;
  indexing::scale_add::update<<<blocks, threads>>>(scale, x.data(), y.data(),
                                                   n);
  CUDA_FINISH();

  for (std::size_t i = 0; i < n; ++i) expected[i] += scale * host_x[i];
  support::Trial trial("n = %zu and <<<%d, %d>>>", n, blocks, threads);
  return trial.matches("y", y.to_host(), expected);
}

int main() {
  return passes(20, 3, 8) && passes(1000, 3, 33) && passes(1, 2, 64) &&
                 passes(77, 1, 1) && passes(0, 1, 32) && passes(4099, 4, 256)
             ? 0
             : 1;
}
