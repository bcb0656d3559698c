#include "report/requests.h"

#include <catch2/catch_test_macros.hpp>
#include <numeric>

using namespace warpsim;
using namespace warpsim::machine;

namespace {

PerLane<std::uint64_t> spaced(std::uint64_t first, std::uint64_t step) {
  PerLane<std::uint64_t> addresses{};
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    addresses[lane] = first + lane * step;
  }
  return addresses;
}

}  // namespace

TEST_CASE("a stride of words conflicts as its common factor with 32") {
  for (unsigned stride = 1; stride <= 70; ++stride) {
    const auto addresses = spaced(1024, 4 * stride);
    CHECK(report::bank_conflicts({addresses.data(), all_lanes, 4}) ==
          std::gcd(stride, 32U) - 1);
  }
}

TEST_CASE("broadcasts, bytes of one word and dense vectors do not conflict") {
  CHECK(report::bank_conflicts({spaced(8, 0).data(), all_lanes, 4}) == 0);
  for (unsigned size : {1, 2, 8, 16}) {
    CHECK(report::bank_conflicts({spaced(0, size).data(), all_lanes, size}) ==
          0);
  }
  CHECK(report::bank_conflicts({spaced(0, 32).data(), all_lanes, 16}) == 4);
}

TEST_CASE("a few wide lanes conflict across the parts of a warp") {
  CHECK(report::bank_conflicts({spaced(0, 8).data(), 0x55555555, 8}) == 1);
  CHECK(report::bank_conflicts({spaced(0, 8).data(), 0x00ffff00, 8}) == 0);
}

TEST_CASE("local memory is coalesced if lanes use the same index") {
  CHECK(report::local_sectors({spaced(8, 0).data(), all_lanes, 4}) == 4);
  CHECK(report::local_sectors({spaced(16, 0).data(), all_lanes, 16}) == 16);
  CHECK(report::local_sectors({spaced(0, 4).data(), all_lanes, 4}) == 32);
}

TEST_CASE("sectors follow alignment, stride and the active lanes") {
  CHECK(report::sectors({spaced(0, 4).data(), all_lanes, 4}) == 4);
  CHECK(report::sectors({spaced(4, 4).data(), all_lanes, 4}) == 5);
  CHECK(report::sectors({spaced(0, 128).data(), all_lanes, 4}) == 32);
  CHECK(report::sectors({spaced(0, 128).data(), 0b1011, 4}) == 3);
}
