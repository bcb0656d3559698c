#include <mend_transpose.cuh>

#include "debugging/arrays.cuh"
#include "support/random.cuh"
#include "support/trial.cuh"

using namespace debugging;

int main() {
  constexpr int side = 16;
  for (int rows : {1, 16, 37}) {
    for (int columns : {1, 16, 53}) {
      HostInts input = support::random_vector(rows * columns, 1, 9999, rows);
      HostInts expected(input.size());
      for (int i = 0; i < rows * columns; ++i) {
        expected[i % columns * rows + i / columns] = input[i];
      }

      DeviceInts in(input), out(input.size());
      out.fill_bytes(0);
      dim3 grid(support::ceil_div(columns, side),
                support::ceil_div(rows, side));
      mend_transpose::transpose<<<grid, dim3(side, side)>>>(
          in.data(), out.data(), rows, columns);
      CUDA_FINISH();
      support::Trial trial("rows = %d and columns = %d", rows, columns);
      if (!trial.matches_rows("out", out.to_host(), expected, rows)) return 1;
    }
  }
}
