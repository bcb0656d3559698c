// Grades patient_wait on flags that are set and flags that never will be.
#include <algorithm>
#include <patient_wait.cuh>

#include "support/clock.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

namespace {

// Far longer than it takes to see that a flag is set.
constexpr int long_wait_ns = 20'000'000;

// One block for each flag.
__global__ void wait_on_flags(const int* flags, std::uint64_t patience_ns,
                              int* arrived, double* waited_ns, int* gave_up) {
  int i = blockIdx.x;
  std::uint64_t start = support::now_ns();
  bool came = freeze::patient_wait::wait_for(&flags[i], patience_ns, gave_up);
  waited_ns[i] = support::now_ns() - start;
  arrived[i] = came;
}

bool passes(int n, int patience_ns) {
  auto want = support::random_vector<int>(n, 0, 1, n);
  support::DeviceBuffer<int> flags(want), arrived(n);
  support::DeviceBuffer<int> gave_up(std::vector<int>{0});
  support::DeviceBuffer<double> waits(n);
  wait_on_flags<<<n, 1>>>(flags.data(), patience_ns, arrived.data(),
                          waits.data(), gave_up.data());
  CUDA_FINISH();

  support::Trial trial("%d flags and a patience of %d ns", n, patience_ns);
  if (!trial.matches("result", arrived.to_host(), want)) return false;
  std::vector<double> waited = waits.to_host();
  for (int i = 0; i < n; ++i) {
    if (!want[i] && waited[i] < patience_ns) {
      return trial.fail("it gave up on flag %d after only %.0f ns", i,
                        waited[i]);
    }
    if (want[i] && waited[i] >= long_wait_ns) {
      return trial.fail("it waited %.0f ns for flag %d, which was already set",
                        waited[i], i);
    }
  }
  return trial.equals("*gave_up", gave_up.to_host()[0],
                      std::count(want.begin(), want.end(), 0));
}

}  // namespace

int main() {
  bool passed = passes(7, 400'000) && passes(37, 100'000) && passes(9, 0) &&
                passes(7, long_wait_ns);
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
