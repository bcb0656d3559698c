#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <stdexcept>
#include <vector>

#include "histogram/exercises/bins_in_banks.cuh"
#include "histogram/exercises/letter_counts.cuh"
#include "histogram/ladder.cuh"
#include "histogram/plain_increment.cuh"
#include "histogram/reference.cuh"
#include "support/device_buffer.cuh"
#include "support/random.cuh"
#include "worked.cuh"

using namespace histogram;
using support::DeviceBuffer;
using Bytes = std::vector<std::uint8_t>;

namespace {

void check_step(const Step& step, const Bytes& bytes) {
  CAPTURE(step.name, bytes.size());
  DeviceBuffer<std::uint8_t> in(bytes);
  DeviceBuffer<unsigned> bins(bin_count);
  bins.fill_bytes(0xff);
  step.count(in.data(), in.size(), bins.data());
  CHECK(bins.to_host() == count_on_host(bytes));
}

}  // namespace

TEST_CASE("every histogram counts any number of bytes") {
  std::size_t n = GENERATE(0, 1, 15, 16, 17, 1024, 1025, 5003);
  auto bytes = support::random_vector<std::uint8_t>(n, 0, 255, n);
  for (const Step& step : ladder()) check_step(step, bytes);
}

TEST_CASE("every histogram counts bytes that are all equal") {
  std::uint8_t value = GENERATE(0, 255);
  for (const Step& step : ladder()) check_step(step, Bytes(3001, value));
}

TEST_CASE("the looping histograms go round their loops in several blocks") {
  auto bytes = support::random_vector<std::uint8_t>(70'001, 0, 255, 3);
  check_step({"many_per_thread", many_per_thread, 1, 2}, bytes);
  check_step({"vector_loads", vector_loads, 1, 2}, bytes);
  check_step({"lane_copies", lane_copies, 1, 2}, bytes);
}

TEST_CASE("a histogram refuses more bytes than a bin can count") {
  CHECK_THROWS_AS(ladder().back().count(nullptr, std::size_t{1} << 32, nullptr),
                  std::length_error);
}

TEST_CASE("the plain increment is right while no two bytes are equal") {
  check_step({"plain_increment", plain_increment, block_size}, {7, 255, 0, 31});
}

TEST_CASE("the reference gives counts made on paper", "[worked]") {
  std::vector<unsigned> bins(256);
  bins[0] = bins[255] = 1;
  bins[7] = 2;
  CHECK(count_on_host({7, 255, 7, 0}) == bins);
}

TEST_CASE("the exercises give counts made on paper", "[worked]") {
  auto letters = result_of<unsigned, char>(
      {'c', 'A', 'a', 'c'}, 26, [](char* in, unsigned* bins) {
        letter_counts::count_letters<<<1, 32>>>(in, 4, bins);
      });
  std::vector<unsigned> counts{1, 0, 2};
  counts.resize(26);
  CHECK(letters == counts);

  constexpr int bins = bins_in_banks::bin_count;
  auto values =
      result_of<unsigned, int>({2, 0, 2}, bins, [](int* in, unsigned* out) {
        bins_in_banks::count_values<<<1, bins>>>(in, 3, out);
      });
  counts.resize(bins);
  CHECK(values == counts);
}
