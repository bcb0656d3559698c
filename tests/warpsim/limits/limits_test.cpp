// --at-most and --at-least.
#include <catch2/catch_test_macros.hpp>
#include <random>
#include <stdexcept>

#include "../runtime/command.h"
#include "limits/limit.h"

using namespace warpsim::limits;

namespace {

Outcome run(const std::string& flags, const std::string& what) {
  return shell("warpsim " + flags + " \"$PROGRAMS\"/counted " + what);
}

// Checks that it is both the most and the least that the run can be held to.
void check_count(const std::string& what, const std::string& name, int value) {
  const std::string limit = name + "=" + std::to_string(value);
  const Outcome ran = run("--at-most " + limit + " --at-least " + limit, what);
  INFO(what << ": " << ran.err);
  CHECK(ran.status == 0);
}

}  // namespace

TEST_CASE("the counts are those worked out by hand") {
  check_count("staged", "launches", 1);
  check_count("staged", "blocks", 2);
  check_count("staged", "barriers", 2);
  check_count("staged", "working_threads", 128);
  check_count("staged", "global_bytes", 128 * 4 + 4);
  check_count("staged", "shared_bytes", 128 * 4 + 8);
  check_count("staged", "dynamic_shared_bytes", 256);
  check_count("staged", "copied_bytes", 512);
  check_count("staged", "busiest_thread_bytes", 20);
  check_count("staged", "busiest_block_bytes", 64 * 4 + 4);
  check_count("free", "concurrent_launches", 2);
  check_count("event", "concurrent_launches", 0);
  check_count("wait", "concurrent_launches", 0);
}

TEST_CASE("a limit that is missed gives 88 and a reason") {
  const Outcome over =
      run("--at-most busiest_thread_bytes=19.5 --at-most blocks=2", "staged");
  CHECK(over.status == 88);
  CHECK(over.err.starts_with(
      "blocks: 2, at most 2 allowed\n"
      "busiest thread bytes: 20, at most 19.5 allowed\n"
      "  Thread 35 of block 1 of staged read or wrote 20 bytes.\n"));
  CHECK(run("--at-least blocks=3", "staged").status == 88);

  const Outcome on_host = run("--at-most busiest_block_bytes=9", "nothing");
  CHECK(on_host.status == 88);
  CHECK(on_host.err.find("not by the host") != std::string::npos);
}

TEST_CASE("a fault, or the program's own failure, comes before any limit") {
  for (const auto& [what, status] : {std::pair{"race", 86}, {"failure", 3}}) {
    const Outcome outcome = run("--check --at-least launches=9", what);
    CHECK(outcome.status == status);
    CHECK(outcome.err.find("needed") == std::string::npos);
  }
}

TEST_CASE("a bad limit is refused before the run") {
  const Outcome unknown = run("--at-most sector=1", "staged");
  CHECK(unknown.status == 87);
  CHECK(unknown.err.find("unknown count 'sector'") != std::string::npos);
  CHECK(run("--at-least sectors=-1", "staged").status == 87);
}

TEST_CASE("a limit's number is read as written, or refused") {
  std::mt19937 random(1);
  const std::string_view letters = "0123456789..-e= ";
  for (int i = 0; i < 2000; ++i) {
    std::string number(random() % 6, ' ');
    for (char& c : number) c = letters[random() % letters.size()];
    const std::string text = "sectors=" + number;
    INFO(text);
    if (number.find_first_not_of("0123456789.") == std::string::npos &&
        number.find_first_not_of('.') != std::string::npos &&
        number.find('.') == number.rfind('.')) {
      CHECK(parse_limit(Bound::at_most, text).amount == std::stod(number));
    } else {
      CHECK_THROWS_AS(parse_limit(Bound::at_most, text), std::invalid_argument);
    }
  }
}
