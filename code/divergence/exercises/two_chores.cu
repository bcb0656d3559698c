#include <two_chores.cuh>

#include "divergence/branches.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

bool passes(unsigned blocks, unsigned threads, int rounds) {
  auto expected =
      support::random_vector<unsigned>(blocks * threads, 0, 999'999, blocks);
  support::DeviceBuffer<unsigned> values(expected);
  divergence::two_chores::do_chores<<<blocks, threads>>>(values.data(), rounds);
  CUDA_FINISH();

  for (std::size_t i = 0; i < expected.size(); ++i) {
    auto chore = i % 2 == 0 ? divergence::stir : divergence::shake;
    expected[i] = chore(expected[i], rounds);
  }
  support::Trial trial("<<<%u, %u>>> and rounds = %d", blocks, threads, rounds);
  return trial.matches("values", values.to_host(), expected);
}

int main() {
  return passes(1, 64, 1) && passes(3, 192, 7) && passes(5, 128, 98) ? 0 : 1;
}
