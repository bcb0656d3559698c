#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <random>
#include <stdexcept>
#include <string>

#include "conform/hash.h"
#include "conform/recording.h"

namespace {

using Catch::Matchers::ContainsSubstring;
using namespace conform;

Verdict judge(const std::string& on_gpu, const std::string& simulated) {
  std::vector<RecordedSection> recorded;
  for (const Section& section : parse_transcript(on_gpu)) {
    recorded.push_back(record(section));
  }
  return compare(recorded, parse_transcript(simulated));
}

bool accepts(const std::string& tolerance, const std::string& on_gpu,
             const std::string& simulated) {
  const std::string head = "== f\n=: within " + tolerance + "\n0 -> ";
  return judge(head + on_gpu, head + simulated).agreeing_sections == 1;
}

}  // namespace

TEST_CASE("a result kept in full is shown beside the GPU's") {
  const std::string gpu = "== calls\nfree twice -> invalid\nfree null -> ok\n";
  CHECK(judge(gpu, gpu).agreeing_cases == 2);
  const Verdict verdict =
      judge(gpu, "== calls\nfree twice -> ok\nfree null -> ok\n");
  REQUIRE(verdict.differences.size() == 1);
  CHECK(verdict.differences[0] ==
        "calls: 1 of 2 cases differ\n"
        "    free twice -> ok  but on the GPU: free twice -> invalid\n");
}

TEST_CASE("a digest notices any one wrong bit, and the marks mostly find it") {
  std::mt19937 random(1);
  Section section{"add", true, {}, {}};
  for (int i = 0; i < 201; ++i) {
    section.cases.push_back({std::to_string(i), std::to_string(random())});
  }
  const std::vector recorded{record(section)};
  REQUIRE(compare(recorded, {section}).agreeing_cases == 201);

  int found = 0;
  for (std::size_t i = 0; i < section.cases.size(); ++i) {
    Section spoilt = section;
    spoilt.cases[i].result.back() ^= 1;
    const Verdict verdict = compare(recorded, {spoilt});
    REQUIRE(verdict.differences.size() == 1);
    if (verdict.differences[0].find("no mark") != std::string::npos) continue;
    CHECK_THAT(verdict.differences[0],
               ContainsSubstring("add: 1 of 201 cases differ\n    " +
                                 std::to_string(i) + " -> "));
    ++found;
  }
  CHECK(found > 160);  // Seven in eight would be 176.
}

TEST_CASE("a tolerance holds to its bound") {
  CHECK(accepts("f32 2 0", "3f800001", "3f800003"));
  CHECK_FALSE(accepts("f32 2 0", "3f800001", "3f800004"));
  CHECK_FALSE(accepts("f32 2 0", "3f800001", "bf800001"));
  CHECK(accepts("f32 0 1e-6", "00000000", "35800000"));
  CHECK_FALSE(accepts("f32 0 1e-6", "00000000", "36000000"));
  CHECK_FALSE(accepts("f32 2 0", "7f800000", "7f7fffff"));
  CHECK_FALSE(accepts("f32 2 0", "7fffffff", "7ffffffe"));
  CHECK(accepts("f16 1 0", "3c004000", "3c014001"));
  CHECK_FALSE(accepts("f16 1 0", "3c004000", "3c004002"));
  CHECK_FALSE(accepts("f64 1 0", "3ff0000000000000", "3ff0000000000002"));
}

TEST_CASE("a section that was added, dropped or changed does not agree") {
  const Verdict verdict = judge("== dropped\n1 -> 1\n== changed\n1 -> 1\n",
                                "== changed\n2 -> 1\n== added\n1 -> 1\n");
  CHECK(verdict.agreeing_sections == 0);
  CHECK(verdict.unmatched ==
        std::vector<std::string>{"changed: recorded with other cases",
                                 "added: not recorded",
                                 "dropped: recorded but not run"});
}

TEST_CASE("a bad transcript is refused with its line") {
  CHECK_THROWS_WITH(parse_transcript(""), ContainsSubstring("empty"));
  CHECK_THROWS_WITH(parse_transcript("1 -> 2"), ContainsSubstring("line 1,"));
  CHECK_THROWS_WITH(parse_transcript("== a\n1 2"),
                    ContainsSubstring("line 2,"));
  CHECK_THROWS_WITH(parse_transcript("== a\n== a"),
                    ContainsSubstring("second"));
  CHECK_THROWS_WITH(parse_transcript("== a\n=: within f8 1 0"),
                    ContainsSubstring("ULPS"));
}

TEST_CASE("mangled text is read or refused, and nothing worse") {
  const std::string sound = "== a /* \"\n=: within f32 1 0\n'1' -> 2 // \\\n";
  std::mt19937 random(2);
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string text = sound.substr(0, 1 + random() % sound.size());
    text[random() % text.size()] = sound[random() % sound.size()];
    try {
      const auto sections = parse_transcript(text);
      REQUIRE_FALSE(sections.empty());
    } catch (const std::runtime_error&) {
      ++refused;
    }
  }
  CHECK(refused > 0);
}
