#include <algorithm>
#include <cstdlib>
#include <running_maximum.cuh>
#include <vector>

#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

int main() {
  for (int n : {1, 2, 77, 256, 1000, 1024}) {
    // A noisy climb through zero, so that new records keep being set.
    auto values = support::random_vector(n, -20, 20, n);
    for (int i = 0; i < n; ++i) values[i] += i - n / 2;
    auto expected = values;
    for (int i = 1; i < n; ++i) {
      expected[i] = std::max(expected[i - 1], values[i]);
    }

    support::DeviceBuffer<int> in(values);
    support::DeviceBuffer<int> out(n);
    out.fill_bytes(0x7f);
    scan::running_maximum::highest_so_far<<<1, n>>>(in.data(), out.data());
    CUDA_FINISH();
    support::Trial trial("<<<1, %d>>>", n);
    if (!trial.matches("out", out.to_host(), expected)) return EXIT_FAILURE;
  }
}
