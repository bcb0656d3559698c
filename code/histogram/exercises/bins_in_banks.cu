#include <bins_in_banks.cuh>
#include <cstdlib>
#include <vector>

#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

int main() {
  using histogram::bins_in_banks::count_values;
  constexpr int bin_count = 64;
  for (int n : {1, 77, 5003}) {
    auto values = support::random_vector(n, 0, bin_count - 1, n);
    std::vector<unsigned> expected(bin_count);
    for (int value : values) expected[value] += 1;

    support::DeviceBuffer<int> in(values);
    support::DeviceBuffer<unsigned> bins(bin_count);
    bins.fill_bytes(0);
    count_values<<<3, bin_count>>>(in.data(), n, bins.data());
    CUDA_FINISH();
    support::Trial trial("n = %d and <<<3, %d>>>", n, bin_count);
    if (!trial.matches("bins", bins.to_host(), expected)) {
      return EXIT_FAILURE;
    }
  }
}
