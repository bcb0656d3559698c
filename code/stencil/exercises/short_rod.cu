// Grades short_rod.cuh.

#include <cstdlib>
#include <short_rod.cuh>
#include <vector>

#include "stencil/line.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

constexpr float r = 0.25f;
constexpr int steps = 10;

std::vector<double> cooled(const std::vector<float>& start) {
  std::vector<double> now(start.begin(), start.end());
  for (int step = 0; step < steps; ++step) {
    std::vector<double> next(now.size());
    for (std::size_t i = 0; i < now.size(); ++i) {
      double left = i > 0 ? now[i - 1] : 0;
      double right = i + 1 < now.size() ? now[i + 1] : 0;
      next[i] = now[i] + r * (left - 2 * now[i] + right);
    }
    now = next;
  }
  return now;
}

int main() {
  // A step rounds at most four times, nothing in it exceeds 4, and a stable
  // step does not enlarge the errors of the steps before it.
  double tolerance = steps * 4 * 4 * 0x1p-24;
  for (int n : {1, 31, 100, stencil::block_size}) {
    auto start = support::random_vector<float>(n, -1, 1, n);
    support::DeviceBuffer<float> rod(start);
    stencil::short_rod<<<1, stencil::block_size>>>(rod.data(), n, r, steps);
    CUDA_FINISH();
    support::Trial trial("n = %d and steps = %d", n, steps);
    if (!trial.matches("rod", rod.to_host(), cooled(start), tolerance)) {
      return EXIT_FAILURE;
    }
  }
}
