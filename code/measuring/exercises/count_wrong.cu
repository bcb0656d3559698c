// Grades count_wrong on outputs with planted mistakes.
#include <cmath>
#include <count_wrong.cuh>

#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

int main() {
  constexpr float tolerance = 0.01f;
  const float errors[] = {0, 0.005f, -0.005f, 0.02f, -0.02f, NAN, INFINITY};
  for (int n : {1, 31, 257, 3001}) {
    auto want = support::random_vector<float>(n, -1, 1, n);
    auto kinds = support::random_vector<int>(n, 0, 6, n + 1);
    auto got = want;
    int planted = 0;
    for (int i = 0; i < n; ++i) {
      got[i] += errors[kinds[i]];
      planted += kinds[i] >= 3;
    }
    support::DeviceBuffer<float> device_got(got), device_want(want);
    support::DeviceBuffer<int> wrong(std::vector<int>{0});
    measuring::count_wrong::count<<<3, 96>>>(
        device_got.data(), device_want.data(), n, tolerance, wrong.data());
    CUDA_FINISH();
    support::Trial trial("n = %d and tolerance = %g", n, tolerance);
    if (!trial.equals("*wrong", wrong.to_host()[0], planted)) {
      return EXIT_FAILURE;
    }
  }
}
