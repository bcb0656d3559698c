// Grades honest_timer: the work spins for known times, so none may be shorter,
// and together they cannot be longer than the whole call.
#include <honest_timer.cuh>

#include "support/clock.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/timer.cuh"
#include "support/trial.cuh"

namespace {

__global__ void spin_and_count(int* count, std::uint64_t duration_ns) {
  support::spin_for(duration_ns);
  *count += 1;
}

bool passes(int repeats, cudaStream_t stream) {
  auto spins_us = support::random_vector<int>(repeats + 1, 2000, 5000, repeats);
  support::DeviceBuffer<int> count(std::vector<int>{0});
  CUDA_FINISH();
  std::size_t calls = 0;
  auto work = [&](cudaStream_t into) {
    int us = spins_us[calls++ % spins_us.size()];
    spin_and_count<<<1, 1, 0, into>>>(count.data(), us * 1000ull);
  };
  support::Timer whole(stream);
  whole.start();
  auto times = measuring::honest_timer::time_repeats(work, stream, repeats);
  double whole_ms = whole.stop();
  CUDA_FINISH();

  support::Trial trial("repeats = %d", repeats);
  if (!trial.equals("the number of runs of the work", count.to_host()[0],
                    repeats + 1) ||
      !trial.equals("the number of times returned", times.size(), repeats)) {
    return false;
  }
  double sum_ms = 0;
  for (int i = 0; i < repeats; ++i) {
    double least_ms = spins_us[i + 1] / 1e3;
    sum_ms += times[i];
    if (times[i] >= 0.95 * least_ms) continue;
    return trial.fail("repeat %d spun for %.3f ms but was timed at %.3f ms", i,
                      least_ms, times[i]);
  }
  return sum_ms <= whole_ms || trial.fail(
                                   "the times add up to %.3f ms, but all the "
                                   "runs, and the warm-up, took %.3f ms",
                                   sum_ms, whole_ms);
}

}  // namespace

int main() {
  cudaStream_t stream;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  bool passed = passes(1, stream) && passes(7, stream);
  CUDA_CHECK(cudaStreamDestroy(stream));
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
