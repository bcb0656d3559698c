// LLVM's intrinsics on single numbers. The optimiser makes many of them out of
// ordinary code.
#include "lowering/arithmetic.h"
#include "lowering/scanner.h"

namespace lowering {
namespace {

using std::to_string;

[[noreturn]] void refuse(std::string_view name) {
  throw Unsupported("LLVM's intrinsic " + Text(name));
}

Text test_class(Code& code, const Number& x, std::uint64_t classes) {
  const unsigned bits = x.type->bits, fraction = bits == 32 ? 23 : 52;
  const std::uint64_t sign = std::uint64_t{1} << (bits - 1),
                      normal = std::uint64_t{1} << fraction;
  const std::uint64_t infinity = sign - normal, quiet = infinity + normal / 2;
  // In the order of the mask's bits: two NaNs, then from -infinity to
  // +infinity.
  const std::pair<std::uint64_t, std::uint64_t> ranges[] = {
      {infinity + 1, quiet},
      {quiet, sign},
      {sign + infinity, sign + infinity + 1},
      {sign + normal, sign + infinity},
      {sign + 1, sign + normal},
      {sign, sign + 1},
      {0, 1},
      {1, normal},
      {normal, infinity},
      {infinity, infinity + 1}};
  const Text magnitude =
      code.integer("and", 'b', bits, {x.low, to_string(sign - 1)});
  Text result = code.compute("mov.pred", 1, {"0"});
  for (unsigned bit = 0; const auto& [first, end] : ranges) {
    const Text& tested = bit < 2 ? magnitude : x.low;
    if ((classes >> bit++ & 1) == 0) continue;
    const Text distance =
        code.integer("sub", 'u', bits, {tested, to_string(first)});
    result = code.compute("or.pred", 1,
                          {result, code.compare("lt", 'u', bits, distance,
                                                to_string(end - first))});
  }
  return result;
}

Text on_reals(Code& code, std::string_view name, const Type& result,
              const Numbers& in) {
  static const std::map<std::string_view, Text> opcodes{
      {"fabs", "abs"},        {"sqrt", "sqrt.rn"},    {"fma", "fma.rn"},
      {"fmuladd", "fma.rn"},  {"minnum", "min"},      {"maxnum", "max"},
      {"minimumnum", "min"},  {"maximumnum", "max"},  {"minimum", "min.NaN"},
      {"maximum", "max.NaN"}, {"canonicalize", "mov"}};
  static const std::map<std::string_view, Text> roundings{
      {"floor", "rmi"}, {"ceil", "rpi"},      {"trunc", "rzi"},
      {"rint", "rni"},  {"nearbyint", "rni"}, {"roundeven", "rni"}};
  const Text type = real_suffix(*in[0].type);
  const unsigned bits = in[0].type->bits;
  std::vector<Text> sources;
  for (const Number& number : in) sources.push_back(number.low);

  if (opcodes.contains(name))
    return code.compute(opcodes.at(name) + type, bits, sources);
  if (roundings.contains(name))
    return code.compute("cvt." + roundings.at(name) + type + type, bits,
                        sources);
  if (name == "copysign")
    return code.compute("copysign" + type, bits, {sources[1], sources[0]});
  if (name == "is.fpclass")
    return test_class(code, in[0], in[1].constant.value());
  if (name == "round") {
    const Text half =
        code.compute("copysign" + type, bits, {sources[0], "0.5"});
    return code.compute(
        "cvt.rzi" + type + type, bits,
        {code.compute("add.rz" + type, bits, {sources[0], half})});
  }
  if ((name == "fptosi.sat" || name == "fptoui.sat") &&
      result.bits == room_for(result.bits)) {
    const Text whole = code.compute(
        "cvt.rzi" + typed(name[4], result.bits) + type, result.bits, sources);
    return code.select(
        result.bits,
        code.compute("setp.nan" + type, 1, {sources[0], sources[0]}), "0",
        whole);
  }
  if (is_one_of(name, {"sin", "cos", "tan", "asin", "acos", "atan", "atan2",
                       "sinh", "cosh", "tanh", "exp", "exp2", "exp10", "log",
                       "log2", "log10", "pow"}))
    return code.compute("libm." + Text(name) + type, bits, sources);
  refuse(name);
}

Text funnel(Code& code, bool is_left, const Numbers& in) {
  const unsigned bits = in[0].type->bits;
  if (bits == 32)
    return code.integer(is_left ? "shf.l.wrap" : "shf.r.wrap", 'b', 32,
                        {in[1].low, in[0].low, in[2].low});
  const Text count =
      code.resized(code.integer("rem", 'u', bits, {in[2].low, to_string(bits)}),
                   room_for(bits), 32);
  const Text rest = code.integer("sub", 'u', 32, {to_string(bits), count});
  const Text upper =
      code.integer("shl", 'b', bits, {in[0].low, is_left ? count : rest});
  const Text lower =
      code.integer("shr", 'u', bits, {in[1].low, is_left ? rest : count});
  return code.masked(code.integer("or", 'b', bits, {upper, lower}), bits);
}

Text on_bits(Code& code, std::string_view name, const Number& x) {
  const unsigned bits = x.type->bits, room = room_for(bits);
  const auto counted = [&](const Text& opcode, const Text& value) {
    return code.resized(code.compute(opcode + typed('b', room), 32, {value}),
                        32, room);
  };
  const Text spare = to_string(room - bits);
  if (name == "ctpop") return counted("popc", x.low);
  if (name == "ctlz")
    return code.integer("sub", 'u', bits, {counted("clz", x.low), spare});
  if (name == "bswap") {
    std::vector<Piece> bytes;
    for (unsigned i = 0; i < bits / 8; ++i)
      bytes.push_back(
          {{i, 8}, code.slice({{{0, bits}, x.low}}, {bits / 8 - 1 - i, 8})});
    return code.slice(bytes, {0, bits});
  }
  const Text reversed = code.integer("brev", 'b', bits, {x.low});
  if (name == "bitreverse")
    return code.integer("shr", 'u', bits, {reversed, spare});
  return code.integer("min", 'u', bits,
                      {counted("clz", reversed), to_string(bits)});
}

Text saturating(Code& code, std::string_view name, const Numbers& in) {
  const unsigned bits = in[0].type->bits;
  const std::vector<Text> sum = overflowing(code, name, in);
  Text limit = to_string(name == "uadd.sat" ? low_ones(bits) : 0);
  if (name[0] == 's') {
    const Text sign =
        code.integer("shr", 'u', bits, {in[0].low, to_string(bits - 1)});
    limit =
        code.integer("add", 'u', bits, {sign, to_string(low_ones(bits - 1))});
  }
  return code.select(bits, sum[1], limit, sum[0]);
}

Text on_integers(Code& code, std::string_view name, const Type& result,
                 const Numbers& in) {
  const unsigned bits = in[0].type->bits;
  const char letter = name[0] == 'u' ? 'u' : 's';
  const auto operand = [&](std::size_t i) {
    return letter == 's' ? code.with_sign(in[i].low, bits) : in[i].low;
  };
  if (bits == 1 || bits > 64) refuse(name);
  if (name == "abs")
    return code.masked(code.integer("abs", 's', bits, {operand(0)}), bits);
  if (is_one_of(name, {"smin", "smax", "umin", "umax"}))
    return code.masked(code.integer(Text(name.substr(1)), letter, bits,
                                    {operand(0), operand(1)}),
                       bits);
  if (name == "scmp" || name == "ucmp") {
    const Text a = operand(0), b = operand(1);
    const Text above = code.select(
        result.bits, code.compare("gt", letter, bits, a, b), "1", "0");
    return code.select(result.bits, code.compare("lt", letter, bits, a, b),
                       to_string(low_ones(result.bits)), above);
  }
  if (is_one_of(name, {"ctpop", "ctlz", "cttz", "bswap", "bitreverse"}))
    return on_bits(code, name, in[0]);
  if (name == "fshl" || name == "fshr") return funnel(code, name == "fshl", in);
  if (is_one_of(name, {"uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"}))
    return saturating(code, name, in);
  if (name == "ptrmask")
    return code.integer("and", 'b', bits, {in[0].low, in[1].low});
  refuse(name);
}

}  // namespace

std::vector<Text> overflowing(Code& code, std::string_view name,
                              const Numbers& in) {
  const unsigned bits = in[0].type->bits;
  if (bits > 64 || in[0].type->kind != Type::Kind::integer) refuse(name);
  const char letter = name[0];
  const Text operation(name.substr(1, 3));
  // At the top of a register, any width overflows as the register does.
  const Text spare = to_string(room_for(bits) - bits);
  const Text a = code.integer("shl", 'b', bits, {in[0].low, spare});
  const Text b = operation != "mul"
                     ? code.integer("shl", 'b', bits, {in[1].low, spare})
                 : letter == 's' ? code.with_sign(in[1].low, bits)
                                 : in[1].low;
  const Text result = code.integer(operation == "mul" ? "mul.lo" : operation,
                                   letter, bits, {a, b});
  Text overflowed;
  if (operation == "mul") {
    const Text expected =
        letter == 's' ? code.integer("shr", 's', bits, {result, "64"}) : "0";
    overflowed =
        code.compare("ne", 'u', bits,
                     code.integer("mul.hi", letter, bits, {a, b}), expected);
  } else {
    overflowed =
        code.compare(operation == "add" ? "lt" : "gt", letter, bits, result, a);
    if (letter == 's')
      overflowed = code.compute(
          "xor.pred", 1, {overflowed, code.compare("lt", 's', bits, b, "0")});
  }
  return {code.integer("shr", 'u', bits, {result, spare}), overflowed};
}

Text call_intrinsic(Code& code, std::string_view name, const Type& result,
                    const Numbers& in) {
  if (in.empty()) refuse(name);
  return in[0].type->kind == Type::Kind::real
             ? on_reals(code, name, result, in)
             : on_integers(code, name, result, in);
}

}  // namespace lowering
