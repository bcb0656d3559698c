#include <sign_in.cuh>

#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

bool passes(unsigned blocks, unsigned threads) {
  auto badges = support::random_vector<int>(blocks * threads, 1, 9999, threads);
  support::DeviceBuffer<int> in(badges), roster(badges.size());
  roster.fill_bytes(0);
  cudaError_t status =
      battalion::sign_in::sign_all(in.data(), roster.data(), blocks, threads);

  support::Trial trial("blocks = %u and threads_per_block = %u", blocks,
                       threads);
  bool possible = blocks > 0 && threads <= 1024;
  if (possible != (status == cudaSuccess)) {
    return trial.fail("sign_all returned %s, expected %s",
                      cudaGetErrorName(status),
                      possible ? "cudaSuccess" : "an error");
  }
  return !possible || trial.matches("roster", roster.to_host(), badges);
}

int main() {
  return passes(3, 5) && passes(7, 33) && passes(1, 1025) && passes(0, 32) &&
                 passes(1100, 1) && passes(2, 1024)
             ? 0
             : 1;
}
