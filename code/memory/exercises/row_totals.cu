// Grades row_totals.cuh.

#include <cstdlib>
#include <row_totals.cuh>
#include <utility>
#include <vector>

#include "support/ceil_div.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

int main() {
  for (auto [rows, columns] : {std::pair{1, 1}, {64, 96}, {45, 70}, {70, 3}}) {
    auto input = support::random_vector(rows * columns, -1000, 1000, rows);
    std::vector<int> expected(rows);
    for (int i = 0; i < rows * columns; ++i) expected[i / columns] += input[i];

    support::DeviceBuffer<int> in(input), totals(rows);
    totals.fill_bytes(0x7f);
    memory::row_totals<<<support::ceil_div(rows, 32), 32>>>(
        in.data(), totals.data(), rows, columns);
    CUDA_FINISH();
    support::Trial trial("rows = %d and columns = %d", rows, columns);
    if (!trial.matches("totals", totals.to_host(), expected)) {
      return EXIT_FAILURE;
    }
  }
}
