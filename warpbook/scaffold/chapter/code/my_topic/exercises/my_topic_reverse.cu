// The grader. Angle brackets let a reader's attempt stand in for the solution.
#include <my_topic_reverse.cuh>

#include "support/ceil_div.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

int main() {
  for (int n : {1, 65, 1000}) {
    auto input = support::random_vector(n, 1, 999, n);
    support::DeviceBuffer<int> in(input), out(n);
    out.fill_bytes(0);
    reverse<<<support::ceil_div(n, 64), 64>>>(in.data(), out.data(), n);
    CUDA_FINISH();
    std::vector<int> expected(input.rbegin(), input.rend());
    support::Trial trial("n = %d", n);
    if (!trial.matches("out", out.to_host(), expected)) return 1;
  }
}
