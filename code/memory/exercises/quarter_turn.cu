// Grades quarter_turn.cuh.

#include <cstdlib>
#include <quarter_turn.cuh>
#include <utility>
#include <vector>

#include "support/cover.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

int main() {
  for (auto [rows, columns] : {std::pair{1, 1}, {64, 96}, {45, 70}, {70, 3}}) {
    auto input = support::random_vector<float>(rows * columns, -1, 1, rows);
    std::vector<float> expected;
    for (int column = 0; column < columns; ++column) {
      for (int row = rows - 1; row >= 0; --row) {
        expected.push_back(input[row * columns + column]);
      }
    }

    support::DeviceBuffer<float> in(input), out(input.size());
    out.fill_bytes(0xff);
    dim3 block(32, 32);
    memory::quarter_turn<<<support::cover(block, columns, rows), block>>>(
        in.data(), out.data(), rows, columns);
    CUDA_FINISH();
    support::Trial trial("rows = %d and columns = %d", rows, columns);
    if (!trial.matches_rows("out", out.to_host(), expected, rows)) {
      return EXIT_FAILURE;
    }
  }
}
