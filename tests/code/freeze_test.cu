#include <catch2/catch_test_macros.hpp>
#include <string>

#include "captured_output.cuh"
#include "freeze/exercises/instalments.cuh"
#include "freeze/spin.cuh"
#include "support/device_buffer.cuh"
#include "worked.cuh"

using namespace freeze;

namespace {

__global__ void read_clock(std::uint64_t* time) { *time = support::now_ns(); }

// The time on the GPU's clock from before `launch` to after it.
template <typename Launch>
std::uint64_t elapsed_ns(Launch launch) {
  support::DeviceBuffer<std::uint64_t> times(2);
  read_clock<<<1, 1>>>(times.data());
  launch();
  read_clock<<<1, 1>>>(times.data() + 1);
  CUDA_FINISH();
  auto host = times.to_host();
  return host[1] - host[0];
}

}  // namespace

TEST_CASE("spin lasts at least as long as it is asked to") {
  for (std::uint64_t ns : {0, 1234, 5'000'000}) {
    CHECK(elapsed_ns([&] { spin<<<2, 33>>>(ns); }) >= ns);
  }
}

TEST_CASE("print_then_spin prints one line and spins") {
  std::uint64_t ns = 0;
  std::string text = captured_output([&] {
    ns = elapsed_ns([] { print_then_spin<<<1, 1>>>(support::ms_to_ns(5)); });
  });
  unsigned sm = 0;
  REQUIRE(std::sscanf(text.c_str(), "kernel: on SM %u", &sm) == 1);
  CHECK(text == "kernel: on SM " + std::to_string(sm) + "\n");
  CHECK(ns >= 5'000'000);
}

TEST_CASE("tick counts its launches") {
  support::DeviceBuffer<int> count(std::vector<int>{40});
  for (int launch = 0; launch < 3; ++launch) tick<<<1, 1>>>(count.data());
  CUDA_FINISH();
  CHECK(count.to_host()[0] == 43);
}

TEST_CASE("an instalment gives values worked on paper", "[worked]") {
  // In three steps 3 goes by 10 and 5 to 16, and 4 reaches 1 in two.
  support::DeviceBuffer<int> counts(std::vector{0, 0, 0});
  auto advance = [&](long long* values) {
    instalments::advance<<<1, 64>>>(values, counts.data(), 2, 3,
                                    counts.data() + 2);
  };
  CHECK(after<long long>({3, 4}, advance) == std::vector<long long>{16, 1});
  CHECK(counts.to_host() == std::vector{3, 2, 1});
}
