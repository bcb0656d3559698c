// Grades big_reverse on both sides of the default limit of 49,152 bytes.
#include <big_reverse.cuh>

#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

int main() {
  for (int n : {1, 77, 12288, 12289, 16000}) {
    auto values = support::random_vector<int>(n, -1000000, 1000000, n);
    support::DeviceBuffer<int> data(values);
    occupancy::big_reverse::launch(data.data(), n);
    CUDA_FINISH();
    std::vector<int> want(values.rbegin(), values.rend());
    support::Trial trial("n = %d", n);
    if (!trial.matches("data", data.to_host(), want)) return EXIT_FAILURE;
  }
}
