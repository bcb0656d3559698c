// Integers of 128 bits.
#include "lowering/arithmetic.h"
#include "lowering/scanner.h"

namespace lowering {
namespace {

// PTX's shifts give zeros, or the sign, for a count of 64 or more, which is
// also what a negative count is.
Number shift(Code& code, std::string_view opcode, const Number& a,
             const Number& by) {
  const Text count = code.resized(by.low, 64, 32);
  const Text short_of = code.integer("sub", 's', 32, {"64", count});
  const Text beyond = code.integer("sub", 's', 32, {count, "64"});
  const auto up = [&](const Text& x, const Text& n) {
    return code.integer("shl", 'b', 64, {x, n});
  };
  const auto down = [&](const Text& x, const Text& n, char letter = 'u') {
    return code.integer("shr", letter, 64, {x, n});
  };
  const auto merged = [&](const Text& x, const Text& y, const Text& far) {
    const Text near = code.integer("or", 'b', 64, {x, y});
    return code.select(64, code.compare("lt", 'u', 32, count, "64"), near, far);
  };
  if (opcode == "shl")
    return {
        a.type, up(a.low, count),
        merged(up(a.high, count), down(a.low, short_of), up(a.low, beyond))};
  const char letter = opcode == "ashr" ? 's' : 'u';
  return {a.type,
          merged(down(a.low, count), up(a.high, short_of),
                 down(a.high, beyond, letter)),
          down(a.high, count, letter)};
}

Text compare(Code& code, std::string_view predicate, const Number& a,
             const Number& b) {
  const Text relation(predicate.substr(predicate.size() - 2));
  const Text by_low = code.compare(relation, 'u', 64, a.low, b.low);
  const Text by_high = code.compare(relation, predicate[0] == 's' ? 's' : 'u',
                                    64, a.high, b.high);
  return code.select(1, code.compare("eq", 'u', 64, a.high, b.high), by_low,
                     by_high);
}

}  // namespace

Number operate_widely(Code& code, const Value& instruction, const Numbers& in) {
  const Text opcode(instruction.opcode);
  const Type* type = &instruction.type->scalar();
  const Number &a = in.front(), &b = in.back();
  const auto on_halves = [&](const Text& first, const Text& second,
                             char letter) {
    return Number{type, code.integer(first, letter, 64, {a.low, b.low}),
                  code.integer(second, letter, 64, {a.high, b.high})};
  };
  if (opcode == "trunc")
    return {type,
            code.from_number(code.resized(a.low, 64, type->bits), type->bits)};
  if (opcode == "zext" || opcode == "sext") {
    const Text low = code.resized(code.as_number(a.low, a.type->bits),
                                  a.type->bits, 64, opcode == "sext");
    return {type, low,
            opcode == "sext" ? code.integer("shr", 's', 64, {low, "63"}) : "0"};
  }
  if (is_one_of(opcode, {"and", "or", "xor"}))
    return on_halves(opcode, opcode, 'b');
  if (opcode == "add" || opcode == "sub")
    return on_halves(opcode + ".cc", opcode + "c", 'u');
  if (is_one_of(opcode, {"shl", "lshr", "ashr"}))
    return shift(code, opcode, a, b);
  if (opcode == "icmp")
    return {type, compare(code, instruction.attributes.words.back(), a, b)};
  if (opcode != "mul")
    throw Unsupported("the operation " + opcode + " on a number of 128 bits");
  Text high = code.integer("mul.hi", 'u', 64, {a.low, b.low});
  high = code.integer("mad.lo", 'u', 64, {a.low, b.high, high});
  high = code.integer("mad.lo", 'u', 64, {a.high, b.low, high});
  return {type, code.integer("mul.lo", 'u', 64, {a.low, b.low}), high};
}

}  // namespace lowering
