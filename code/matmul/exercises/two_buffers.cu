// Grades two_buffers.cuh.

#include <cstdlib>
#include <tuple>
#include <two_buffers.cuh>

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
    support::DeviceBuffer<float> a(left), b(right), c(rows * columns);
    c.fill_bytes(0xff);
    dim3 block(matmul::side, matmul::side);
    matmul::two_buffers<<<support::cover(block, columns, rows), block>>>(
        {a.data(), rows, depth}, {b.data(), depth, columns},
        {c.data(), rows, columns});
    CUDA_FINISH();
    support::Trial trial("a of %d x %d and b of %d x %d", rows, depth, depth,
                         columns);
    if (!matmul::product_matches(trial, left, right, c.to_host(), depth,
                                 columns)) {
      return EXIT_FAILURE;
    }
  }
}
