#include <catch2/catch_test_macros.hpp>
#include <numeric>
#include <set>
#include <sstream>
#include <string>

#include "captured_output.cuh"
#include "smid/exercises/census.cuh"
#include "smid/exercises/own_scratch.cuh"
#include "smid/say_sm.cuh"
#include "smid/verdict.cuh"
#include "support/device_buffer.cuh"
#include "worked.cuh"

using namespace smid;

namespace {

constexpr int most_sms = 1024;

__global__ void visit(int* blocks_on, int* threads_on) {
  census::check_in(blocks_on, threads_on);
}

std::vector<Diary> keep(int blocks, std::uint64_t duration_ns,
                        std::uint64_t gap_ns) {
  support::DeviceBuffer<Diary> diaries(blocks);
  diaries.fill_bytes(0);
  keep_diary<<<blocks, 65>>>(diaries.data(), duration_ns, gap_ns);
  CUDA_FINISH();
  return diaries.to_host();
}

}  // namespace

TEST_CASE("say_sm prints one line a block, with a number below the limit") {
  std::istringstream lines(captured_output([] {
    say_sm<<<7, 33>>>();
    CUDA_FINISH();
  }));
  std::multiset<unsigned> blocks;
  for (std::string line; std::getline(lines, line);) {
    unsigned block = 0, sm = 0, limit = 0;
    REQUIRE(std::sscanf(line.c_str(),
                        "block %u is on SM %u (numbers are below %u)", &block,
                        &sm, &limit) == 3);
    CHECK(sm < limit);
    blocks.insert(block);
  }
  CHECK(blocks == std::multiset<unsigned>{0, 1, 2, 3, 4, 5, 6});
}

TEST_CASE("a diary that overlooks gaps has one stay of the right length") {
  constexpr std::uint64_t duration_ns = 1'000'000;
  for (const Diary& diary : keep(3, duration_ns, UINT64_MAX)) {
    REQUIRE(diary.count == 1);
    CHECK(diary.stays[0].start_ns < diary.stays[0].end_ns);
    CHECK(diary.stays[0].end_ns - diary.stays[0].start_ns < duration_ns);
  }
}

TEST_CASE("a diary that notes every tick fills up in order and stops") {
  for (const Diary& diary : keep(2, support::ms_to_ns(1000), 0)) {
    REQUIRE(diary.count == Diary::capacity);
    for (int i = 1; i < Diary::capacity; ++i) {
      REQUIRE(diary.stays[i - 1].end_ns < diary.stays[i].start_ns);
    }
  }
}

TEST_CASE("the verdict tells three ways of sharing apart") {
  Diary sliced{2, {{5, 0, 10}, {5, 20, 30}}};
  Diary between{2, {{5, 11, 19}, {5, 31, 40}}};
  Diary beside{1, {{6, 5, 22}}};
  Diary later{1, {{5, 30, 50}}};
  CHECK(time_together(sliced, beside) == 7);
  CHECK(time_together(sliced, between) == 0);
  CHECK(std::string(verdict(sliced, beside)) == "side by side");
  CHECK(std::string(verdict(sliced, between)) == "taking turns");
  CHECK(std::string(verdict(sliced, later)) == "one after the other");
  CHECK(std::string(verdict(later, sliced)) == "one after the other");
}

TEST_CASE("the exercises give values worked on paper", "[worked]") {
  support::DeviceBuffer<int> scratch(own_scratch::tile);
  auto reverse = [&](int* data) {
    own_scratch::reverse_tiles<<<1, own_scratch::tile>>>(data, 3,
                                                         scratch.data());
  };
  CHECK(after<int>({1, 2, 3}, reverse) == std::vector{3, 2, 1});

  auto tables = after(std::vector<int>(2 * most_sms), [](int* both) {
    visit<<<3, 5>>>(both, both + most_sms);
  });
  CHECK(std::accumulate(tables.begin(), tables.begin() + most_sms, 0) == 3);
  CHECK(std::accumulate(tables.begin() + most_sms, tables.end(), 0) == 15);
}
