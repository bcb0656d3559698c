#include <algorithm>
#include <my_topic_rotate.cuh>

#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

int main() {
  for (int n : {1, 33, 250}) {
    auto expected = support::random_vector(n, 1, 999, n);
    support::DeviceBuffer<int> values(expected);
    std::rotate(expected.begin(), expected.begin() + 1, expected.end());
    rotate_left<<<1, n>>>(values.data(), n);
    CUDA_FINISH();
    support::Trial trial("n = %d", n);
    if (!trial.matches("values", values.to_host(), expected)) return 1;
  }
}
