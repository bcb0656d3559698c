#include "checks/report/call_search.h"

#include <catch2/catch_test_macros.hpp>
#include <random>

#include "report/words.h"

namespace warpsim::checks {
using report::short_name;

namespace {

using Lines = std::vector<std::uint32_t>;

constexpr std::string_view source =
    "// fill<<<1, 1>>>() in a comment\r\n"
    "void helper(int n) { fill<<<n, 1'024>>>(\"fill<<<\"); }\r\n"
    "int main() {\r\n"
    "\tfill<<<1, 32>>>(p); /* caf\xC3\xA9\r\n"
    "  */ fill<Pair<int>> <<<dim3(n, 2), dim3(64, (n + 1) / 2)>>>(p);\r\n"
    "  CHECK(cudaGetLastError());\r\n"
    "  refill<<<1, 1>>>(p);\r\n"
    "}\r\n";

std::vector<CallMatch> launches(Dim3 grid, Dim3 block) {
  return search_calls(source, {"fill", "main", {{grid, block}}});
}

Lines lines_of(const std::vector<CallMatch>& matches) {
  Lines lines;
  for (const CallMatch& match : matches) lines.push_back(match.line);
  return lines;
}

TEST_CASE("A launch is ruled out only by a literal that differs") {
  CHECK(lines_of(launches({1}, {32})) == Lines{2, 4});
  CHECK(lines_of(launches({7, 2}, {64, 50})) == Lines{2, 5});
  CHECK(lines_of(launches({7, 2, 2}, {64, 50})) == Lines{2});
}

TEST_CASE("A match knows its function and what follows it") {
  const std::vector<CallMatch> matches = launches({7, 2}, {64, 50});
  CHECK_FALSE(matches.at(0).in_caller);
  CHECK_FALSE(matches.at(0).error_is_read);
  CHECK(matches.at(1).in_caller);
  CHECK(matches.at(1).error_is_read);
}

TEST_CASE("Cut and mangled source gives only lines that exist") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    std::string text(source.substr(0, 1 + random() % source.size()));
    for (int edit = 0; edit < 4; ++edit) {
      text[random() % text.size()] = "(){}<>\"'\\/*,;"[random() % 13];
    }
    for (const auto& match : search_calls(text, {"fill", "main", {{{}, {}}}})) {
      REQUIRE((match.line >= 1 && match.line <= 8));
    }
  }
}

TEST_CASE("Names are shortened to what the source calls them") {
  CHECK(short_name("_Z3addPKiPi") == "add");
  CHECK(short_name("_ZN4demo5scaleIfLi4EEEvPT_") == "scale");
  CHECK(short_name("_ZZN4demo6mirrorEPKiPiE4tile") == "tile");
  CHECK(short_name("_ZN12_GLOBAL__N_14idleEv") == "idle");
  CHECK(short_name("plain") == "plain");
}

}  // namespace

TEST_CASE("a library's functions are told from a reader's by their namespace") {
  using report::is_library_function;
  CHECK(is_library_function("_ZN3cub17CUB_300001_SM_8006detail4scanEv"));
  CHECK(is_library_function("_ZN3cub16_V_300200_SM_8006detail4scanEv"));
  CHECK(is_library_function("_ZNK4cuda3std3__46atomicIiE4loadEv"));
  CHECK_FALSE(is_library_function("_ZN3cub4scanEv"));
  CHECK_FALSE(is_library_function("_ZN4cuda4scanEv"));
}

}  // namespace warpsim::checks
