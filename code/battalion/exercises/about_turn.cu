#include <about_turn.cuh>
#include <vector>

#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

bool passes(int blocks, int threads) {
  auto rank = support::random_vector<int>(blocks * threads, 1, 9999, threads);
  support::DeviceBuffer<int> in(rank), out(rank.size());
  out.fill_bytes(0);
  battalion::about_turn::reverse<<<blocks, threads>>>(in.data(), out.data());
  CUDA_FINISH();

  support::Trial trial("<<<%d, %d>>>", blocks, threads);
  return trial.matches("turned", out.to_host(),
                       std::vector<int>(rank.rbegin(), rank.rend()));
}

int main() {
  return passes(1, 4) && passes(3, 5) && passes(7, 33) && passes(1, 1) &&
                 passes(2, 1024)
             ? 0
             : 1;
}
