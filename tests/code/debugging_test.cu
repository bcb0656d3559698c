// The mended examples, on other data and lengths than the chapter's. The broken
// ones are tested by their runs, each of which asserts its fault.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "debugging/exercises/mend_count.cuh"
#include "debugging/exercises/mend_transpose.cuh"
#include "debugging/mended/memory.cuh"
#include "debugging/mended/races.cuh"
#include "debugging/mended/waiting.cuh"
#include "debugging/reference.cuh"
#include "support/random.cuh"
#include "worked.cuh"

using namespace debugging;

TEST_CASE("The mended grid-wide examples take any length", "[debugging]") {
  int n = GENERATE(3, 63, 64, 65, 130, 777);
  HostInts input = support::random_vector(n, 1, 9999, n);
  CHECK(mended::brightened(input) == reference::brightened(input));
  CHECK(mended::squares(input) == reference::squares(input));
  CHECK(mended::squares_of_a_copy(input) == reference::squares(input));
  CHECK(mended::many_squares(input) == reference::squares(input));
  CHECK(mended::pair_sums(input) == reference::pair_sums(input));
  CHECK(mended::digit_tally(input) == reference::digit_tally(input));
  CHECK(mended::highest_score(input) == reference::highest_score(input));
  CHECK(mended::steps(input) == reference::steps(input));
  CHECK(mended::indices_added(input) == reference::indices_added(input));
}

TEST_CASE("The mended one-block examples are right", "[debugging]") {
  HostInts input = support::random_vector(threads, 1, 9999, GENERATE(2, 3));
  CHECK(mended::weighed(input) == reference::weighed(input));
  CHECK(mended::pairs_swapped(input) == reference::pairs_swapped(input));
  CHECK(mended::mirrored(input) == reference::mirrored(input));
}

TEST_CASE("The mended examples cope with idle threads", "[debugging]") {
  int n = GENERATE(1, 2, 17, 31, 32);
  HostInts input = support::random_vector(n, 1, 9999, n);
  CHECK(mended::least_of(input) == reference::least_of(input));
  CHECK(mended::front_mirrored(input) == reference::front_mirrored(input));
}

TEST_CASE("The references give values worked on paper", "[worked]") {
  HostInts input{3, 14, 15, 9, 23};
  CHECK(reference::brightened(input) == HostInts{13, 24, 25, 19, 33});
  CHECK(reference::steps(input) == HostInts{3, 11, 1, -6, 14});
  CHECK(reference::mirrored(input) == HostInts{23, 9, 15, 14, 3});
  CHECK(reference::weighed(input) == HostInts{69, 99, 15, -84, 42});
  CHECK(reference::pairs_swapped(input) == HostInts{14, 3, 9, 15, 23});
  CHECK(reference::squares(input) == HostInts{9, 196, 225, 81, 529});
  CHECK(reference::pair_sums(input) == HostInts{29, 32});
  CHECK(reference::digit_tally(input) ==
        HostInts{0, 0, 0, 2, 1, 1, 0, 0, 0, 1});
  CHECK(reference::highest_score(input) == HostInts{23});
  CHECK(reference::least_of(input) == HostInts{3});
  CHECK(reference::indices_added(input) == HostInts{3, 15, 17, 12, 27});
  HostInts padded(64);
  padded[0] = 14;
  padded[1] = 3;
  CHECK(reference::front_mirrored({3, 14}) == padded);
}

TEST_CASE("The exercises give values worked on paper", "[worked]") {
  HostInts input{1, 2, 3, 4, 5, 6};
  auto count = [](int* in, int* total) {
    mend_count::count_above<<<1, threads>>>(in, 6, 4, total);
  };
  auto transpose = [](int* in, int* out) {
    dim3 block(mend_transpose::side, mend_transpose::side);
    mend_transpose::transpose<<<1, block>>>(in, out, 2, 3);
  };
  CHECK(result_of<int>(input, 1, count) == HostInts{2});
  CHECK(result_of<int>(input, 6, transpose) == HostInts{1, 4, 2, 5, 3, 6});
}
