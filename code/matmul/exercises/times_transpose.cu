// Grades times_transpose.cuh.

#include <cstdlib>
#include <times_transpose.cuh>
#include <tuple>
#include <vector>

#include "matmul/exercises/product.cuh"
#include "matmul/matrix.cuh"
#include "support/cover.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"

int main() {
  for (auto [rows, columns, depth] :
       {std::tuple{1, 1, 1}, {32, 32, 96}, {35, 20, 70}, {5, 40, 3}}) {
    auto left = support::random_vector<float>(rows * depth, -1, 1, 1);
    auto right = support::random_vector<float>(depth * columns, -1, 1, 2);
    std::vector<float> turned(right.size());
    for (int i = 0; i < depth * columns; ++i) {
      turned[i % columns * depth + i / columns] = right[i];
    }

    support::DeviceBuffer<float> a(left), b(turned), c(rows * columns);
    c.fill_bytes(0xff);
    dim3 block(matmul::side, matmul::side);
    matmul::times_transpose<<<support::cover(block, columns, rows), block>>>(
        {a.data(), rows, depth}, {b.data(), columns, depth},
        {c.data(), rows, columns});
    CUDA_FINISH();
    support::Trial trial("a of %d x %d and b of %d x %d", rows, depth, columns,
                         depth);
    if (!matmul::product_matches(trial, left, right, c.to_host(), depth,
                                 columns)) {
      return EXIT_FAILURE;
    }
  }
}
