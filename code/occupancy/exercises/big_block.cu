// Grades big_block: one block of 1,024 threads must launch and be right.
#include <big_block.cuh>

#include "occupancy/stir_reference.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

int main() {
  constexpr int rounds = 3;
  for (int n : {1, 33, 1000, 1024}) {
    auto values = support::random_vector<unsigned>(n, 0, 1 << 30, n);
    std::vector<unsigned> want(n);
    for (int i = 0; i < n; ++i) {
      want[i] = occupancy::stir_reference(values[i], rounds) +
                occupancy::stir_reference(values[(i + 1) % n], rounds);
    }
    support::DeviceBuffer<unsigned> data(values);
    occupancy::big_block::stir_and_pair<<<1, 1024>>>(data.data(), n, rounds);
    CUDA_FINISH();
    support::Trial trial("n = %d", n);
    if (!trial.matches("data", data.to_host(), want)) return EXIT_FAILURE;
  }
}
