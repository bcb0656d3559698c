#include "devices/profile.h"

#include <catch2/catch_test_macros.hpp>
#include <random>
#include <stdexcept>

#include "devices/occupancy.h"

using namespace warpsim::devices;

namespace {

std::string with_values(const std::string& values) {
  return R"({"version": 1, "name": "Mine", "extends": "gtx280",
             "figures": [{"source": "me", "values": {
             )" +
         values + "}}]}";
}

std::string complaint(const std::string& text) {
  try {
    parse_profile(text, "a.json");
    return "accepted";
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace

TEST_CASE("the GT200 hands out registers and shared memory by its own rules") {
  const Profile gt200 = built_in_profile("gtx280");
  CHECK(blocks_per_sm(gt200, {32}) == 8);
  CHECK(blocks_per_sm(gt200, {512, 16}) == 2);
  CHECK(blocks_per_sm(gt200, {512, 17}) == 1);
  CHECK(blocks_per_sm(gt200, {512, 33}) == 0);
  CHECK(blocks_per_sm(gt200, {513}) == 0);
  // Three warps are charged as four: 4 x 32 x 25 = 3200, rounded to 3584.
  CHECK(blocks_per_sm(gt200, {96, 25}) == 4);
  // The arguments take shared memory too.
  CHECK(blocks_per_sm(gt200, {32, 0, 8160, 16}) == 2);
  CHECK(blocks_per_sm(gt200, {32, 0, 8160, 17}) == 1);
}

TEST_CASE("the laptop cards hold what their SMs allow") {
  const Profile ampere = built_in_profile("rtx3050ti-laptop");
  CHECK(blocks_per_sm(ampere, {1024}) == 1);
  CHECK(blocks_per_sm(ampere, {32}) == 16);
  CHECK(blocks_per_sm(ampere, {32, 0, 50177}) == 1);
  const Profile maxwell = built_in_profile("geforce-940m");
  CHECK(blocks_per_sm(maxwell, {1024, 32}) == 2);
  CHECK(blocks_per_sm(maxwell, {1024, 33}) == 1);
  CHECK(maxwell.sm_order == std::vector<uint32_t>{0, 1, 2});
}

TEST_CASE("a reader's profile changes only what it names") {
  const Profile mine = parse_profile(
      "\xEF\xBB\xBF" +
          with_values("\r\n\t\"MultiProcessorCount\": 2, \"SmOrder\": [1, 0]"),
      "a");
  CHECK(mine.sm_order == std::vector<uint32_t>{1, 0});
  CHECK(mine[attribute::MaxThreadsPerBlock] == 512);
}

TEST_CASE("a faulty profile is refused by file, line and cause") {
  const std::pair<std::string, std::string> cases[] = {
      {with_values(R"("WarpSize": 64)"),
       "a.json:3: WarpSize must be a whole number from 32 to 32, not 64"},
      {with_values(R"("ClockRate": "fast")"), "a.json:3: ClockRate must be"},
      {with_values(R"("EccEnabled": 18446744073709551615)"),
       "a.json:3: EccEnabled must be"},
      {with_values(R"("Cores": 1)"), "a.json:3: unknown figure Cores"},
      {with_values(R"("SmOrder": [0, 0])"),
       "a.json:3: SmOrder must list each SM from 0 to 29"},
      {with_values(R"("WarpSize" 32)"), "a.json:3: syntax error"},
      {R"({"version": 2})", "a.json:1: \"version\" must be 1"},
      {R"({"version": 1, "nmae": ""})", "a.json:1: unknown key nmae"},
      {R"({"version": 1, "name": "x", "figures": []})",
       "a.json:1: GreatestStreamPriority is missing"},
      {R"({"version": 1, "name": "x", "figures": [{"values": {}}]})",
       "a.json:1: \"source\" must be given"},
      {R"({"version": 1, "extends": "a.json"})",
       "a.json:1: \"extends\" must be one of"},
      {std::string(100000, '['), "a.json:1: nested more than 8 deep"},
      {std::string(2 << 20, ' '), "a.json:1: larger than 1 MiB"},
      {"", "a.json:1: "},
  };
  for (const auto& [text, start] : cases) {
    CHECK(complaint(text).substr(0, start.size()) == start);
  }
}

TEST_CASE("a mangled profile is accepted or refused, and nothing worse") {
  std::mt19937 random(1);
  const std::string good =
      with_values(R"("MultiProcessorCount": 2, "SmOrder": [1, 0])");
  const std::string_view junk = "0189-.e\"[]{},: \xff";
  for (int i = 0; i < 300; ++i) {
    std::string text = good;
    text[random() % text.size()] = junk[random() % junk.size()];
    const std::string answer = complaint(text);
    CHECK((answer == "accepted" || answer.starts_with("a.json:")));
  }
}
