#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <string>
#include <vector>

#include "support/bench.cuh"
#include "support/bench_data.cuh"
#include "support/rounding.cuh"

using namespace support;

namespace {

struct IsNot {
  std::size_t odd_one;
  __device__ bool operator()(std::size_t i) const { return i != odd_one; }
};

}  // namespace

TEST_CASE("a spread ignores the outliers at both ends") {
  Spread spread = spread_of({900, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0});
  CHECK(spread.low == 2);
  CHECK(spread.median == 6);
  CHECK(spread.high == 10);
  CHECK(spread_of({4}).high == 4);
}

TEST_CASE("a contender cannot pass on the result of the one before") {
  int result = 0;
  Workload work;
  work.spoil = [&] { result = -1; };
  work.is_right = [&] { return result == 42; };
  CHECK(solves({"honest", [&] { result = 42; }}, work));
  CHECK_FALSE(solves({"idle", [] {}}, work));
  CHECK(solves({"copy", [&] { result = 7; }, true, [&] { return result == 7; }},
               work));
}

TEST_CASE("contenders take turns to go first", "[gpu-only]") {
  std::string order;
  auto times = time_interleaved(
      {{"a", [&] { order += 'a'; }}, {"b", [&] { order += 'b'; }}}, 0);
  CHECK(order == "abbaabbaab");
  CHECK(times[0].size() == 5);
  CHECK(times[1].size() == 5);
}

TEST_CASE("the evicting kernel reads all of its buffer and no more") {
  DeviceBuffer<int4> buffer(std::vector<int4>(300, int4{1, 0, 0, 0}));
  read_zeros<<<2, 256>>>(buffer.data(), 299);
  CUDA_FINISH();
  auto after = buffer.to_host();
  auto untouched = [](int4 four) { return four.x == 1; };
  CHECK(std::find_if(after.begin(), after.end(), untouched) == after.end() - 1);
}

TEST_CASE("the device's random input is the host's, and fills its range") {
  DeviceBuffer<int> buffer(1000);
  fill_random(buffer, -3, 4, 7);
  std::vector<int> expected;
  for (int i = 0; i < 1000; ++i) expected.push_back(random_at(i, -3, 4, 7));
  CHECK(buffer.to_host() == expected);
  CHECK(*std::min_element(expected.begin(), expected.end()) == -3);
  CHECK(*std::max_element(expected.begin(), expected.end()) == 4);
}

TEST_CASE("one failing element is enough to fail a check on the device") {
  CHECK(holds_for_all(1000, IsNot{1000}));
  CHECK_FALSE(holds_for_all(1000, IsNot{999}));
  CHECK_FALSE(holds_for_all(1000, IsNot{0}));
}

TEST_CASE("the bound on rounding gives a value worked on paper", "[worked]") {
  // 2^22 roundings drift by a quarter, and (1/4) / (3/4) of 6 is 2.
  CHECK(rounding_bound(1 << 22, 6) == 2);
}
