#include <pack_flags.cuh>

#include "support/ceil_div.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

bool passes(unsigned n, unsigned threads) {
  auto input = support::random_vector<int>(n, -5, 5, n);
  std::vector<unsigned> expected(support::ceil_div(n, 32));
  for (unsigned i = 0; i < n; ++i) {
    if (input[i] > 0) expected[i / 32] |= 1u << i % 32;
  }

  support::DeviceBuffer<int> values(input);
  support::DeviceBuffer<unsigned> words(expected.size());
  words.fill_bytes(0xff);
  unsigned blocks = support::ceil_div(n, threads);
  divergence::pack_flags::pack<<<blocks, threads>>>(values.data(), n,
                                                    words.data());
  CUDA_FINISH();

  support::Trial trial("n = %u and <<<%u, %u>>>", n, blocks, threads);
  return trial.matches("words", words.to_host(), expected);
}

int main() {
  return passes(32, 32) && passes(45, 32) && passes(1, 128) &&
                 passes(1000, 96) && passes(257, 256)
             ? 0
             : 1;
}
