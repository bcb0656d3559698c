// Grades own_scratch with grids small and large enough to share SMs.
#include <algorithm>
#include <own_scratch.cuh>

#include "support/ceil_div.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

int main() {
  constexpr int tile = 64;
  constexpr int most_blocks = 1024;  // Also more than any GPU has SM numbers.
  support::DeviceBuffer<int> scratch(most_blocks * tile);
  for (int n : {1, 65, 1000, most_blocks * tile - 5}) {
    auto values = support::random_vector<int>(n, -1000000, 1000000, n);
    support::DeviceBuffer<int> data(values);
    smid::own_scratch::reverse_tiles<<<support::ceil_div(n, tile), tile>>>(
        data.data(), n, scratch.data());
    CUDA_FINISH();
    for (int first = 0; first < n; first += tile) {
      std::reverse(values.begin() + first,
                   values.begin() + std::min(first + tile, n));
    }
    support::Trial trial("n = %d and tiles of %d", n, tile);
    if (!trial.matches("data", data.to_host(), values)) return EXIT_FAILURE;
  }
}
