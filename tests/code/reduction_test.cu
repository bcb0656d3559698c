#include <algorithm>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <numeric>
#include <vector>

#include "reduction/exercises/any_block_size.cuh"
#include "reduction/exercises/largest_value.cuh"
#include "reduction/ladder.cuh"
#include "reduction/reference.cuh"
#include "reduction/sum_64.cuh"
#include "reduction/tally.cuh"
#include "support/random.cuh"
#include "worked.cuh"

using namespace reduction;
using support::DeviceBuffer;

namespace {

template <typename T>
void check_step(const Step<T>& step, std::size_t n, Scratch<T>& scratch) {
  CAPTURE(step.name, n);
  auto values = support::random_vector<T>(n, -300, 1000, n);
  Reference reference;
  for (T value : values) reference.add(value);

  DeviceBuffer<T> in(values);
  DeviceBuffer<T> total(1);
  total.fill_bytes(0xff);
  step.sum(in.data(), n, scratch, total.data());
  CHECK(std::fabs(total.to_host()[0] - reference.sum) <=
        reference.tolerance<T>(step.depth(n)));
}

}  // namespace

TEMPLATE_TEST_CASE("every reduction sums any number of elements", "", int,
                   float) {
  Scratch<TestType> scratch(9001);
  for (const auto& step : ladder<TestType>()) {
    for (std::size_t n : {9001, 0, 1, 2, 3, 33, 511, 512, 513, 1025, 8192}) {
      check_step(step, n, scratch);
    }
  }
}

TEST_CASE("a reduction takes three passes when two are too few") {
  std::size_t n = block_size * block_size + 1;
  Scratch<int> scratch(n);
  check_step(ladder<int>()[2], n, scratch);
}

TEST_CASE("the looping reductions work in a grid of any size") {
  std::size_t blocks = GENERATE(1, 3);
  std::size_t n = 30'001;
  Scratch<int> scratch(blocks * block_size);
  Plan plan{n / blocks, blocks};
  check_step({"many_per_thread", many_per_thread<int>, plan}, n, scratch);
  check_step({"warp_shuffle", warp_shuffle<int>, plan}, n, scratch);
  check_step({"vector_loads", vector_loads<int>, plan}, n, scratch);
  check_step({"batched_loads", batched_loads<int>, plan}, n, scratch);
  check_step({"single_pass", nullptr, plan}, n, scratch);
}

TEST_CASE("the last block adds up more sums than it has threads") {
  std::size_t blocks = block_size + 1;
  Scratch<int> scratch(blocks * block_size);
  check_step({"single_pass", nullptr, {32, blocks}}, 30'001, scratch);
}

TEST_CASE("the tolerance is zero for ints, and tight for floats") {
  Reference reference;
  reference.add(3);
  reference.add(-1);
  CHECK(reference.tolerance<int>(20) == 0);
  CHECK(reference.tolerance<float>(20) > 80 * 0x1p-24);
  CHECK(reference.tolerance<float>(20) < 81 * 0x1p-24);
}

TEST_CASE("each of a block's inputs reaches its sum exactly once") {
  // Block b is given zeros but for a one at place b, so its sum is the number
  // of times that the kernel adds the element at that place.
  constexpr unsigned places = 2 * block_size;
  std::vector<int> values(places * places);
  for (unsigned b = 0; b < places; ++b) values[b * places + b] = 1;
  DeviceBuffer<int> in(values);
  DeviceBuffer<int> times(places);
  unroll_last_warp<<<places, block_size>>>(in.data(), in.size(), times.data());
  CUDA_FINISH();
  CHECK(times.to_host() == std::vector<int>(places, 1));
}

TEST_CASE("the tally notices a stride that is done twice") {
  unsigned loop_limit = GENERATE(32, 16);
  DeviceBuffer<Tally> result(64);
  tally_last_warp<<<1, 64>>>(loop_limit, result.data());
  CUDA_FINISH();
  Tally sum = result.to_host()[0];
  CHECK(std::count(sum.times, sum.times + 32, 1) == 32);
  CHECK(std::count(sum.times + 32, sum.times + 64, 32 / loop_limit) == 32);
}

TEST_CASE("the safe last warp sums 64 elements a block") {
  auto values = support::random_vector(128, -1000, 1000, 5);
  DeviceBuffer<int> in(values);
  DeviceBuffer<int> sums(2);
  sum_64<Idiom::two_syncs><<<2, 32>>>(in.data(), sums.data());
  CUDA_FINISH();
  auto middle = values.begin() + 64;
  CHECK(sums.to_host() ==
        std::vector{std::accumulate(values.begin(), middle, 0),
                    std::accumulate(middle, values.end(), 0)});
}

TEST_CASE("the unsafe last warps are right while only lane 0 has work",
          "[faulty]") {
  std::vector<int> values(64);
  values[0] = 5;
  values[32] = 70;
  DeviceBuffer<int> in(values);
  DeviceBuffer<int> sums(3);
  sum_64<Idiom::plain><<<1, 32>>>(in.data(), sums.data());
  sum_64<Idiom::with_volatile><<<1, 32>>>(in.data(), sums.data() + 1);
  sum_64<Idiom::one_sync><<<1, 32>>>(in.data(), sums.data() + 2);
  CUDA_FINISH();
  CHECK(sums.to_host() == std::vector{75, 75, 75});
}

TEST_CASE("the reference gives values worked on paper", "[worked]") {
  Reference reference;
  reference.add(5);
  reference.add(-1);
  CHECK(reference.sum == 4);
  CHECK(reference.magnitude == 6);
  // 2^22 roundings drift by a quarter, and (1/4) / (3/4) of 6 is 2.
  CHECK(reference.tolerance<float>(1 << 22) == 2);
}

TEST_CASE("the exercises give values worked on paper", "[worked]") {
  std::vector values{3, 14, -15, 9, 2};
  auto sum = [](int* in, int* out) {
    any_block_size::sum_block<<<1, 5>>>(in, out);
  };
  auto largest = [](int* in, int* out) {
    largest_value::block_largest<<<1, largest_value::threads>>>(in, 5, out);
  };
  CHECK(result_of<int>(values, 1, sum) == std::vector{13});
  CHECK(result_of<int>(values, 1, largest) == std::vector{14});
}
