#include "ptx/parser.h"

#include <bit>
#include <catch2/catch_test_macros.hpp>
#include <string>

#include "mangle.h"

using namespace warpsim;
using namespace warpsim::ptx;
using Kind = ptx::Operand::Kind;

namespace {

const std::string header = ".version 9.0\n.target sm_80\n.address_size 64\n";

// Empty if the whole text parses. Any other exception fails the test.
std::string error_in(std::string_view text) {
  try {
    for (const ptx::Function& function : ptx::parse_module(text).functions) {
      if (!function.body.empty()) ptx::parse_body(function);
    }
  } catch (const ptx::SyntaxError& error) {
    return error.what();
  }
  return "";
}

std::string kernel_with(const std::string& body) {
  return header + ".entry k() {\n" + body + "\n}";
}

std::uint64_t value_of(const std::string& expression) {
  const std::string text = kernel_with("mov.b64 d, " + expression + ";");
  const ptx::Body body = ptx::parse_body(ptx::parse_module(text).functions[0]);
  return body.instructions[0].operands[1].bits;
}

}  // namespace

TEST_CASE("a module's declarations are read") {
  const ptx::Module module = ptx::parse_module(sample_ptx);
  CHECK(module.version == 90);
  CHECK(module.target == 80);
  CHECK(module.files.at(2) == "café \"x\".h");

  REQUIRE(module.functions.size() == 3);
  CHECK_FALSE(module.functions[0].body.empty());
  CHECK(module.functions[1].body.empty());
  const ptx::Function& kernel = module.functions[2];
  CHECK(kernel.max_threads == std::array<std::uint32_t, 3>{256, 2, 1});
  CHECK(kernel.min_blocks_per_sm == 3);
  CHECK(kernel.parameters[0].alignment == 8);

  REQUIRE(module.variables.size() == 6);
  const ptx::Variable& pointers = module.variables[1];
  CHECK(pointers.size == 16);
  CHECK(pointers.initialisers[0].symbol == "table");
  CHECK(pointers.initialisers[0].bits == 4);
  CHECK(module.variables[2].initialisers[1].shift == 8);
  const auto& weights = module.variables[3].initialisers;
  REQUIRE(weights.size() == 4);
  CHECK(weights[1].bits == 0);
  CHECK(weights[3].bits == std::bit_cast<std::uint64_t>(-2.0));
  CHECK(module.variables[4].is_managed);
  CHECK(module.variables[5].size == 0);
}

TEST_CASE("a body's instructions, scopes and places are read") {
  const ptx::Body body =
      ptx::parse_body(ptx::parse_module(sample_ptx).functions[2]);
  const ptx::Instruction& store = body.instructions[4];
  CHECK(store.text == "st.shared::cta.u32 [%r1+(1<<3)-8], %r0");
  CHECK(store.line == 33);
  CHECK(store.modifiers == std::vector<std::string_view>{"shared::cta", "u32"});
  CHECK(store.operands[0].kind == Kind::address);
  CHECK(store.operands[0].bits == 0);
  CHECK(body.instructions[7].operands[0].kind == Kind::pair);
  CHECK(body.instructions[10].guard_negated);
  CHECK(body.instructions[14].scope == 1);
  CHECK(body.scopes[0].labels[0].instruction == 7);
  CHECK(body.scopes[0].labels[1].targets.size() == 2);

  const ptx::Location& place = body.locations[store.location];
  CHECK(place.line == 40);
  CHECK(body.locations[place.inlined_at].line == 7);
}

TEST_CASE("literals follow C") {
  CHECK(value_of("0x1e+1") == 31);
  CHECK(value_of("017") == 15);
  CHECK(value_of("0b101U") == 5);
  CHECK(value_of("-1") == UINT64_MAX);
  CHECK(value_of("(1 + 2 * 3) << 2 | WARP_SZ") == 60);
  CHECK(value_of("-8 / 2 + 5") == 1);
  CHECK(value_of("-0f3F800000") == 0xBF800000);
  CHECK(value_of("1.5e-1") == std::bit_cast<std::uint64_t>(0.15));
}

TEST_CASE("line ends, a byte-order mark and padding make no difference") {
  std::string text = "\xEF\xBB\xBF";
  for (const char c : sample_ptx) text += c == '\n' ? "\r\n" : std::string{c};
  CHECK(error_in(text + std::string(3, '\0')).empty());
}

TEST_CASE("an error names its line and its cause") {
  CHECK(error_in(kernel_with("add.u32 a, b\nret;")) ==
        "PTX line 6: expected ';' but found 'ret'");
  CHECK(error_in(header + ".global .u32 a[1] = {1, 2};") ==
        "PTX line 4: a has too many initialisers");
  CHECK(error_in(header + ".global .align 3 .u32 a;") ==
        "PTX line 4: an alignment must be a power of two");
  CHECK(error_in(header + "\n.entry k() {\n") ==
        "PTX line 5: this '{' is never closed");
  CHECK(error_in(kernel_with("mov.u32 a, 1 / 0;")) ==
        "PTX line 5: division by zero");
  CHECK(error_in("") ==
        "PTX line 1: expected '.version' but found the end of the text");
}

TEST_CASE("size and nesting are limited") {
  constexpr std::size_t deep = 100'000;
  for (const std::string& text :
       {kernel_with(std::string(deep, '{') + std::string(deep, '}')),
        kernel_with("mov.u32 a, " + std::string(deep, '(') + ";"),
        kernel_with("mov.u32 a, " + std::string(deep, '-') + "1;"),
        header + ".global .u32 a[1] = " + std::string(deep, '{')}) {
    CHECK(error_in(text).ends_with("nested more than 256 deep"));
  }
  CHECK(error_in(header + ".global .u64 a[0x4000000000000000];")
            .ends_with("a is too large"));
  CHECK(error_in(header + ".global .u8 a[2][99999999999] = {{1}};")
            .ends_with("too many elements are left out of this initialiser"));
}

TEST_CASE("text cut short within a function is an error") {
  const std::size_t start = sample_ptx.find(".visible .entry");
  const std::size_t end = sample_ptx.find("}\n.file");
  for (std::size_t length = 0; length <= sample_ptx.size(); ++length) {
    // A copy, so that AddressSanitizer sees a read past its end.
    const std::vector<char> text(sample_ptx.begin(),
                                 sample_ptx.begin() + length);
    const std::string error = error_in({text.data(), text.size()});
    CAPTURE(length);
    if (length > start && length <= end) REQUIRE_FALSE(error.empty());
  }
}

TEST_CASE("mangled text parses or is an error") {
  constexpr unsigned seeds = 5000;
  unsigned errors = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    const std::string error = error_in(mangled(sample_ptx, seed));
    REQUIRE((error.empty() || error.starts_with("PTX line ")));
    errors += error.empty() ? 0 : 1;
  }
  CHECK(errors > seeds / 2);
  CHECK(errors < seeds);
}
