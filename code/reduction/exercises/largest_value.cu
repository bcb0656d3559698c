#include <algorithm>
#include <cstdlib>
#include <largest_value.cuh>
#include <vector>

#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

int main() {
  using reduction::largest_value::block_largest;
  constexpr int threads = 128;
  for (int n : {1, 77, 128, 129, 5003}) {
    for (int high : {1'000'000, -1}) {
      auto values = support::random_vector(n, -1'000'000, high, n);
      std::vector<int> expected;
      for (int first = 0; first < n; first += threads) {
        int end = std::min(first + threads, n);
        expected.push_back(
            *std::max_element(values.begin() + first, values.begin() + end));
      }

      support::DeviceBuffer<int> in(values);
      support::DeviceBuffer<int> largest(expected.size());
      largest.fill_bytes(0x7f);
      block_largest<<<expected.size(), threads>>>(in.data(), n, largest.data());
      CUDA_FINISH();
      support::Trial trial("n = %d and no element above %d", n, high);
      if (!trial.matches("largest", largest.to_host(), expected)) {
        return EXIT_FAILURE;
      }
    }
  }
}
