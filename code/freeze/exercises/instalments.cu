// Grades instalments: the state must be right after every launch.
#include <instalments.cuh>

#include "support/ceil_div.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

namespace {

// One step for every value. Returns how many have yet to reach 1.
int step_all(std::vector<long long>& values, std::vector<int>& steps) {
  int unfinished = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] == 1) continue;
    values[i] = values[i] & 1 ? 3 * values[i] + 1 : values[i] >> 1;
    ++steps[i];
    unfinished += values[i] != 1;
  }
  return unfinished;
}

bool passes(int n, int budget) {
  auto want_values = support::random_vector<long long>(n, 1, 100000, n);
  want_values[n / 2] = n == 1 ? 27 : 1;
  std::vector<int> want_steps(n);
  support::DeviceBuffer<long long> values(want_values);
  support::DeviceBuffer<int> steps(want_steps), unfinished(1);
  for (int left = n, launch = 1; left > 0; ++launch) {
    unfinished.fill_bytes(0);
    freeze::instalments::advance<<<support::ceil_div(n, 64), 64>>>(
        values.data(), steps.data(), n, budget, unfinished.data());
    CUDA_FINISH();
    for (int s = 0; s < budget; ++s) left = step_all(want_values, want_steps);
    support::Trial trial("n = %d and budget = %d, after launch %d", n, budget,
                         launch);
    if (!trial.matches("values", values.to_host(), want_values) ||
        !trial.matches("steps", steps.to_host(), want_steps) ||
        !trial.equals("*unfinished", unfinished.to_host()[0], left)) {
      return false;
    }
  }
  return true;
}

}  // namespace

int main() {
  bool passed = passes(1, 7) && passes(65, 50) && passes(333, 41);
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
