#include <algorithm>
#include <mend_count.cuh>

#include "debugging/arrays.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

using namespace debugging;

int main() {
  constexpr int limit = 300;
  for (int n : {1, 63, 64, 65, 1000}) {
    HostInts input = support::random_vector(n, 0, 999, n);
    int expected = std::count_if(input.begin(), input.end(),
                                 [](int reading) { return reading > limit; });

    DeviceInts readings(input), total(HostInts{0});
    mend_count::count_above<<<blocks_for(n), threads>>>(readings.data(), n,
                                                        limit, total.data());
    CUDA_FINISH();
    support::Trial trial("n = %d and limit = %d", n, limit);
    if (!trial.equals("*total", total.to_host()[0], expected)) return 1;
  }
}
