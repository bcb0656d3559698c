#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <numeric>
#include <vector>

#include "scan/ladder.cuh"
#include "support/compare.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "worked.cuh"

// These come last. Before the ladder, they move its shared variables so that
// one of ptxas's 16-byte loads covers an unused word, which racecheck reports.
#include "scan/exercises/keep_positive.cuh"
#include "scan/exercises/running_maximum.cuh"

using namespace scan;
using support::DeviceBuffer;

namespace {

void check_step(const Step& step, std::size_t n, bool in_place = false) {
  CAPTURE(step.name, n);
  auto values = support::random_vector(n, -1000, 1000, n);
  std::vector<int> expected(n);
  std::inclusive_scan(values.begin(), values.end(), expected.begin());

  DeviceBuffer<int> in(values);
  DeviceBuffer<int> out(values);
  DeviceBuffer<int> scratch(scratch_size(n));
  scratch.fill_bytes(0xff);
  step.scan(in_place ? out.data() : in.data(), n, out.data(), scratch.data());
  CHECK(support::matches(step.name, out.to_host(), expected));
}

__global__ void find_sum_before(int index, Board board, int* sum) {
  int found = sum_before(index, board);
  if (threadIdx.x == 0) *sum = found;
}

}  // namespace

TEST_CASE("every scan handles any number of elements") {
  std::size_t n = GENERATE(0, 1, 2, 3, 33, 255, 256, 257, 1030, Tile::size,
                           2 * Tile::size + 1);
  for (const Step& step : ladder) check_step(step, n);
}

TEST_CASE("every scan works in place") {
  for (const Step& step : ladder) check_step(step, Tile::size + 7, true);
}

TEST_CASE("a scan takes three levels when two are too few") {
  check_step(ladder[2], block_size * block_size + 259);
}

TEST_CASE("the look-back scan handles more tiles than a warp has lanes") {
  check_step(ladder[6], 34 * Tile::size + 5);
}

TEST_CASE("looking back stops at the nearest complete sum, however far it is") {
  // Timing decides what a real launch finds on the board, so set it by hand.
  constexpr int tiles = 100;
  int last_complete = GENERATE(-1, 0, 35, 67, 68, 98, 99);
  auto totals = support::random_vector(tiles, -1000, 1000, 9);
  std::vector<Notice> notices;
  int so_far = 0;
  for (int tile = 0; tile < tiles; ++tile) {
    so_far += totals[tile];
    bool complete = tile <= last_complete && (last_complete - tile) % 3 == 0;
    notices.push_back(complete ? Notice{Covers::all_so_far, so_far}
                               : Notice{Covers::own_tile, totals[tile]});
  }

  DeviceBuffer<Notice> board(notices);
  DeviceBuffer<int> sum(1);
  find_sum_before<<<1, 32>>>(tiles, {nullptr, board.data(), 1}, sum.data());
  CUDA_FINISH();
  CHECK(sum.to_host()[0] == so_far);
}

TEST_CASE("scans and the exercises give values worked on paper", "[worked]") {
  std::vector values{3, -1, 4, 1, -5};
  DeviceBuffer<int> scratch(scratch_size(5)), kept(1);
  for (const Step& step : ladder) {
    auto totals = [&](int* in, int* out) {
      step.scan(in, 5, out, scratch.data());
    };
    CHECK(result_of<int>(values, 5, totals) == std::vector{3, 2, 6, 7, 2});
  }
  auto positive = [&](int* in, int* out) {
    keep_positive::compact<<<1, block_size>>>(in, 5, out, kept.data());
  };
  auto highest = [](int* in, int* out) {
    running_maximum::highest_so_far<<<1, 5>>>(in, out);
  };
  CHECK(result_of<int>(values, 5, positive) == std::vector{3, 4, 1, 0, 0});
  CHECK(result_of<int>(values, 5, highest) == std::vector{3, 3, 4, 4, 4});
}
