// Grades central_difference.cuh.

#include <algorithm>
#include <central_difference.cuh>
#include <cstdlib>
#include <vector>

#include "stencil/line.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

int main() {
  for (int n : {1, 2, 255, 256, 257, 1000}) {
    auto input = support::random_vector<float>(n, -1, 1, n);
    std::vector<float> expected(n);
    for (int i = 0; i < n; ++i) {
      expected[i] = input[std::min(i + 1, n - 1)] - input[std::max(i - 1, 0)];
    }

    support::DeviceBuffer<float> in(input), out(n);
    out.fill_bytes(0xff);
    stencil::launch_line<stencil::central_difference>(in.data(), out.data(), n);
    CUDA_FINISH();
    support::Trial trial("n = %d", n);
    if (!trial.matches("out", out.to_host(), expected)) return EXIT_FAILURE;
  }
}
