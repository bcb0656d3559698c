#include <cstdlib>
#include <keep_positive.cuh>
#include <vector>

#include "scan/block_size.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

int main() {
  for (int n : {0, 1, 77, 256, 257, 5003}) {
    auto values = support::random_vector(n, -50, 50, n);
    std::vector<int> expected;
    for (int value : values) {
      if (value > 0) expected.push_back(value);
    }
    int expected_kept = expected.size();
    expected.resize(n, -1);  // The rest of `out` must stay as it was.

    support::DeviceBuffer<int> in(values);
    support::DeviceBuffer<int> out(n);
    support::DeviceBuffer<int> kept(1);
    out.fill_bytes(0xff);
    kept.fill_bytes(0xff);
    scan::keep_positive::compact<<<1, scan::block_size>>>(
        in.data(), n, out.data(), kept.data());
    CUDA_FINISH();
    support::Trial trial("n = %d", n);
    if (!trial.matches("out", out.to_host(), expected) ||
        !trial.equals("*kept", kept.to_host()[0], expected_kept)) {
      return EXIT_FAILURE;
    }
  }
}
