#include <any_block_size.cuh>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

int main() {
  for (int n : {1, 2, 256, 3, 7, 96, 250, 1000, 1023, 1024}) {
    auto values = support::random_vector(n, 1, 1000, n);
    int expected = std::accumulate(values.begin(), values.end(), 0);

    support::DeviceBuffer<int> in(values);
    support::DeviceBuffer<int> total(1);
    total.fill_bytes(0xff);
    reduction::any_block_size::sum_block<<<1, n>>>(in.data(), total.data());
    CUDA_FINISH();
    support::Trial trial("<<<1, %d>>>", n);
    if (!trial.equals("*total", total.to_host()[0], expected)) {
      return EXIT_FAILURE;
    }
  }
}
