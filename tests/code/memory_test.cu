#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <stdexcept>
#include <vector>

#include "memory/banks.cuh"
#include "memory/copy.cuh"
#include "memory/exercises/quarter_turn.cuh"
#include "memory/exercises/row_totals.cuh"
#include "memory/gather.cuh"
#include "memory/ladder.cuh"
#include "memory/reference.cuh"
#include "support/compare.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "worked.cuh"

using namespace memory;
using support::DeviceBuffer;

TEST_CASE("gather takes every stride-th element") {
  std::size_t n = GENERATE(0, 1, 70);
  int stride = GENERATE(0, 1, 5);
  int offset = 3;
  auto input = support::random_vector<float>(offset + n * stride + 1, -1, 1, n);
  std::vector<float> expected;
  for (std::size_t i = offset; expected.size() < n; i += stride) {
    expected.push_back(input[i]);
  }
  DeviceBuffer<float> in(input), out(n);
  gather<<<2, 64>>>(in.data(), out.data(), n, stride, offset);
  CUDA_FINISH();
  CHECK(support::matches("gather", out.to_host(), expected));
}

TEST_CASE("read_banks adds the words that its lanes pass over") {
  unsigned stride = GENERATE(0, 1, 32, 33);
  constexpr unsigned threads = 65, rounds = 5;
  std::vector<unsigned> expected;
  for (unsigned i = 0; i < 2 * threads; ++i) {
    expected.push_back(bank_sum(i % threads, stride, rounds));
  }
  DeviceBuffer<unsigned> sums(2 * threads);
  read_banks<<<2, threads>>>(sums.data(), stride, rounds);
  CUDA_FINISH();
  CHECK(support::matches("sums", sums.to_host(), expected));
}

TEST_CASE("both copies take any length") {
  std::size_t n = GENERATE(0, 1, 3, 4, 5, 1023, 1024, 1027);
  auto input = support::random_vector<float>(n, -1, 1, n);
  DeviceBuffer<float> in(input), out(n);
  for (auto launch : {launch_copy_floats, launch_copy_fours}) {
    out.fill_bytes(0xff);
    launch(in.data(), out.data(), n);
    CUDA_FINISH();
    CHECK(support::matches("copy", out.to_host(), input));
  }
}

TEST_CASE("the wide copy refuses a misaligned array") {
  DeviceBuffer<float> in(8), out(8);
  CHECK_THROWS_AS(launch_copy_fours(in.data() + 1, out.data(), 4),
                  std::invalid_argument);
  CHECK_THROWS_AS(launch_copy_fours(in.data(), out.data() + 2, 4),
                  std::invalid_argument);
}

TEST_CASE("every step transposes any shape") {
  // The heights include every remainder by the length of a sector.
  auto [rows, columns] = GENERATE(table<int, int>({{0, 0},
                                                   {0, 5},
                                                   {5, 0},
                                                   {1, 1},
                                                   {1, 70},
                                                   {70, 1},
                                                   {32, 32},
                                                   {64, 64},
                                                   {58, 9},
                                                   {59, 33},
                                                   {60, 9},
                                                   {61, 65},
                                                   {62, 9},
                                                   {63, 31},
                                                   {129, 67}}));
  CAPTURE(rows, columns);
  auto input = support::random_vector<float>(rows * columns, -1, 1, rows);
  auto expected = transposed(input, rows, columns);
  DeviceBuffer<float> in(input), out(input.size());
  for (const Step& step : ladder) {
    out.fill_bytes(0xff);
    step.launch(in.data(), out.data(), rows, columns);
    CUDA_FINISH();
    CHECK(support::matches(step.name, out.to_host(), expected));
  }
}

TEST_CASE("a matrix too large for one grid is refused") {
  for (const Step& step : ladder) {
    CHECK_THROWS_AS(step.launch(nullptr, nullptr, 1 << 23, 1 << 23),
                    std::length_error);
  }
}

TEST_CASE("the references give values worked on paper", "[worked]") {
  CHECK(transposed({1, 2, 3, 4, 5, 6}, 2, 3) ==
        std::vector<float>{1, 4, 2, 5, 3, 6});
  CHECK(bank_sum(35, 5, 3) == 15 + 16 + 17);
  CHECK(bank_sum(31, 33, 3) == 1023 + 0 + 1);
}

TEST_CASE("gather and the exercises give values worked on paper", "[worked]") {
  std::vector<float> values{1, 2, 3, 4, 5, 6};
  auto odd = [](float* in, float* out) { gather<<<1, 32>>>(in, out, 3, 2, 1); };
  auto turn = [](float* in, float* out) {
    quarter_turn<<<1, dim3(32, 32)>>>(in, out, 2, 3);
  };
  auto add = [](int* in, int* out) { row_totals<<<1, 32>>>(in, out, 2, 3); };
  CHECK(result_of<float>(values, 3, odd) == std::vector<float>{2, 4, 6});
  CHECK(result_of<float>(values, 6, turn) ==
        std::vector<float>{4, 1, 5, 2, 6, 3});
  CHECK(result_of<int, int>({1, 2, 3, 4, 5, 6}, 2, add) == std::vector{6, 15});
}
