// Grades census against a list of where each block ran.
#include <census.cuh>

#include "smid/say_sm.cuh"
#include "support/clock.cuh"
#include "support/device_buffer.cuh"
#include "support/trial.cuh"

namespace {

__global__ void read_limit(unsigned* limit) { *limit = smid::sm_id_limit(); }

__global__ void visit(int* blocks_on, int* threads_on, unsigned* sm_of) {
  if (threadIdx.x == 0) sm_of[blockIdx.x] = support::sm_id();
  smid::census::check_in(blocks_on, threads_on);
}

bool passes(int blocks, int threads, unsigned limit) {
  std::vector<int> want_blocks(limit), want_threads(limit);
  support::DeviceBuffer<int> blocks_on(want_blocks), threads_on(want_threads);
  support::DeviceBuffer<unsigned> sm_of(blocks);
  visit<<<blocks, threads>>>(blocks_on.data(), threads_on.data(), sm_of.data());
  CUDA_FINISH();
  for (unsigned sm : sm_of.to_host()) {
    want_blocks[sm] += 1;
    want_threads[sm] += threads;
  }
  support::Trial trial("<<<%d, %d>>>", blocks, threads);
  return trial.matches("blocks_on", blocks_on.to_host(), want_blocks) &&
         trial.matches("threads_on", threads_on.to_host(), want_threads);
}

}  // namespace

int main() {
  support::DeviceBuffer<unsigned> limit(1);
  read_limit<<<1, 1>>>(limit.data());
  CUDA_FINISH();
  unsigned sms = limit.to_host()[0];
  bool passed =
      passes(1, 1, sms) && passes(7, 100, sms) && passes(3 * sms + 5, 33, sms);
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
