#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "battalion/exercises/about_turn.cuh"
#include "battalion/report.cuh"
#include "captured_output.cuh"
#include "worked.cuh"

namespace {

// The sorted lines that a launch of report() writes to standard output.
std::vector<std::string> printed_lines(int blocks, int threads) {
  std::istringstream text(captured_output([&] {
    battalion::report<<<blocks, threads>>>();
    CUDA_FINISH();
  }));
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  std::sort(lines.begin(), lines.end());
  return lines;
}

}  // namespace

TEST_CASE("report prints one line for each thread", "[battalion]") {
  for (auto [blocks, threads] :
       {std::pair{1, 1}, {1, 4}, {2, 8}, {7, 33}, {128, 4}, {2, 1024}}) {
    CAPTURE(blocks, threads);
    std::vector<std::string> expected;
    for (int block = 0, id = 0; block < blocks; ++block) {
      for (int thread = 0; thread < threads; ++thread, ++id) {
        expected.push_back("block " + std::to_string(block) + ", thread " +
                           std::to_string(thread) + ", id " +
                           std::to_string(id));
      }
    }
    std::sort(expected.begin(), expected.end());
    CHECK(printed_lines(blocks, threads) == expected);
  }
}

TEST_CASE("about_turn gives values worked on paper", "[worked]") {
  auto turn = [](int* in, int* out) {
    battalion::about_turn::reverse<<<2, 2>>>(in, out);
  };
  CHECK(result_of<int, int>({1, 2, 3, 4}, 4, turn) == std::vector{4, 3, 2, 1});
}
