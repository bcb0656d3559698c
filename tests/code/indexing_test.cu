#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <vector>

#include "indexing/add.cuh"
#include "indexing/add_grid_stride.cuh"
#include "indexing/add_one_block.cuh"
#include "indexing/add_unguarded.cuh"
#include "indexing/exercises/mirror.cuh"
#include "indexing/exercises/scale_add.cuh"
#include "indexing/find_seats.cuh"
#include "indexing/index_three_ways.cuh"
#include "indexing/shapes.cuh"
#include "support/ceil_div.cuh"
#include "support/compare.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "worked.cuh"

using support::ceil_div;
using support::DeviceBuffer;

namespace {

// Whether `launch` adds `n` elements and leaves those after them alone.
template <typename Launch>
bool adds(std::size_t n, Launch launch) {
  auto host_a = support::random_vector<float>(n + 3, -9, 9, n);
  auto host_b = support::random_vector<float>(n + 3, -9, 9, n + 1);
  auto expected = support::random_vector<float>(n + 3, 50, 99, n + 2);
  DeviceBuffer<float> a(host_a), b(host_b), sum(expected);
  launch(a.data(), b.data(), sum.data());
  CUDA_FINISH();
  for (std::size_t i = 0; i < n; ++i) expected[i] = host_a[i] + host_b[i];
  return support::matches("sum", sum.to_host(), expected);
}

}  // namespace

TEST_CASE("kernels with no guard add when the grid fits", "[indexing]") {
  for (unsigned threads : {1, 7, 65, 1024}) {
    CAPTURE(threads);
    CHECK(adds(threads, [&](float* a, float* b, float* sum) {
      indexing::add_one_block<<<1, threads>>>(a, b, sum);
    }));
    CHECK(adds(3 * threads, [&](float* a, float* b, float* sum) {
      indexing::add_unguarded<<<3, threads>>>(a, b, sum);
    }));
  }
}

TEST_CASE("add and add_grid_stride take any length", "[indexing]") {
  for (std::size_t n : {0, 1, 31, 256, 257, 1000}) {
    for (unsigned threads : {1, 7, 65, 256}) {
      CAPTURE(n, threads);
      CHECK(adds(n, [&](float* a, float* b, float* sum) {
        indexing::add<<<n / threads + 1, threads>>>(a, b, sum, n);
      }));
      CHECK(adds(n, [&](float* a, float* b, float* sum) {
        indexing::add_grid_stride<<<3, threads>>>(a, b, sum, n);
      }));
    }
  }
}

TEST_CASE("draw_ellipse inks each pixel with its block", "[indexing]") {
  for (dim3 size : {dim3(1, 1), dim3(44, 14), dim3(7, 61), dim3(50, 33)}) {
    CAPTURE(size.x, size.y);
    dim3 block(8, 3);
    dim3 grid(ceil_div(size.x, block.x), ceil_div(size.y, block.y));
    DeviceBuffer<char> picture(size.x * size.y);
    indexing::draw_ellipse<<<grid, block>>>(picture.data(), size.x, size.y);
    CUDA_FINISH();

    std::vector<char> expected;
    for (unsigned y = 0; y < size.y; ++y) {
      for (unsigned x = 0; x < size.x; ++x) {
        double from_centre =
            std::hypot((x + 0.5) / size.x - 0.5, (y + 0.5) / size.y - 0.5);
        unsigned owner = y / block.y * grid.x + x / block.x;
        expected.push_back(from_centre <= 0.5 ? 'a' + owner % 26 : '.');
      }
    }
    CHECK(support::matches("picture", picture.to_host(), expected));
  }
}

TEST_CASE("label_cells stores x fastest and z slowest", "[indexing]") {
  for (dim3 size : {dim3(1, 1, 1), dim3(9, 17, 5), dim3(20, 3, 7)}) {
    CAPTURE(size.x, size.y, size.z);
    dim3 grid(ceil_div(size.x, 8), ceil_div(size.y, 4), ceil_div(size.z, 2));
    DeviceBuffer<unsigned> volume(size.x * size.y * size.z);
    indexing::label_cells<<<grid, dim3(8, 4, 2)>>>(volume.data(), size);
    CUDA_FINISH();

    std::vector<unsigned> expected;
    for (unsigned z = 0; z < size.z; ++z) {
      for (unsigned y = 0; y < size.y; ++y) {
        for (unsigned x = 0; x < size.x; ++x) {
          expected.push_back((z * 100 + y) * 100 + x);
        }
      }
    }
    CHECK(support::matches("volume", volume.to_host(), expected));
  }
}

TEST_CASE("warps are runs of 32 linear indices", "[indexing]") {
  for (dim3 shape : {dim3(8, 8, 2), dim3(5, 7, 3), dim3(80), dim3(1, 1, 33)}) {
    CAPTURE(shape.x, shape.y, shape.z);
    unsigned size = shape.x * shape.y * shape.z;
    DeviceBuffer<indexing::Seat> seats(2 * size);
    indexing::find_seats<<<2, shape>>>(seats.data());
    CUDA_FINISH();

    std::vector<unsigned> got, expected;
    unsigned i = 0;
    for (auto [thread, lane, leader] : seats.to_host()) {
      got.insert(got.end(), {thread.x, thread.y, thread.z, lane, leader});
      expected.insert(expected.end(),
                      {i % shape.x, i / shape.x % shape.y,
                       i / (shape.x * shape.y), i % 32, i - i % 32});
      i = (i + 1) % size;
    }
    CHECK(support::matches("seats", got, expected));
  }
}

TEST_CASE("the three indices agree on a small grid", "[indexing]") {
  DeviceBuffer<indexing::Indices> result(1);
  result.fill_bytes(0);
  indexing::index_three_ways<<<7, 33>>>(result.data());
  CUDA_FINISH();
  indexing::Indices indices = result.to_host()[0];
  CHECK(indices.as_int == 230);
  CHECK(indices.widened_after == 230);
  CHECK(indices.widened_first == 230);
}

TEST_CASE("additions and exercises give values worked on paper", "[worked]") {
  // The two halves of `pair` are the operands.
  std::vector<float> pair{1, 2, 10, 20}, sums{11, 22};
  for (auto kernel : {indexing::add, indexing::add_grid_stride}) {
    auto add = [&](float* in, float* out) {
      kernel<<<1, 2>>>(in, in + 2, out, 2);
    };
    CHECK(result_of<float>(pair, 2, add) == sums);
  }
  auto update = [](int* x) {
    indexing::scale_add::update<<<1, 2>>>(3, x, x + 2, 2);
  };
  CHECK(after<int>({1, 2, 10, 20}, update) == std::vector{1, 2, 13, 26});
  auto flip = [](int* in, int* out) {
    indexing::mirror::flip_picture(in, out, 3, 2);
  };
  CHECK(result_of<int, int>({1, 2, 3, 4, 5, 6}, 6, flip) ==
        std::vector{3, 2, 1, 6, 5, 4});
}
