#include "lowering/arithmetic.h"

#include "lowering/scanner.h"

namespace lowering {
namespace {

Text on_reals(Code& code, const Value& instruction, const Numbers& in) {
  static const std::map<std::string_view, Text> opcodes{
      {"fadd", "add.rn"}, {"fsub", "sub.rn"}, {"fmul", "mul.rn"},
      {"fdiv", "div.rn"}, {"fneg", "neg"},    {"frem", "libm.fmod"}};
  std::vector<Text> sources;
  for (const Number& number : in) sources.push_back(number.low);
  return code.compute(opcodes.at(instruction.opcode) + real_suffix(*in[0].type),
                      in[0].type->bits, sources);
}

Text compare_reals(Code& code, std::string_view predicate, const Numbers& in) {
  if (predicate == "true" || predicate == "false")
    return code.compute("mov.pred", 1, {predicate == "true" ? "-1" : "0"});
  const Text relation =
      predicate == "ord" ? "num"
      : predicate == "uno"
          ? "nan"
          : Text(predicate.substr(1)) + (predicate[0] == 'u' ? "u" : "");
  return code.compute("setp." + relation + real_suffix(*in[0].type), 1,
                      {in[0].low, in[1].low});
}

Text compare_integers(Code& code, std::string_view predicate,
                      const Numbers& in) {
  const unsigned bits = in[0].type->bits;
  const bool is_signed = predicate[0] == 's';
  const auto operand = [&](const Number& number) {
    const Text value = code.as_number(number.low, bits);
    return is_signed ? code.with_sign(value, bits) : value;
  };
  const Text a = operand(in[0]), b = operand(in[1]);
  return code.compare(Text(predicate.substr(predicate.size() - 2)),
                      is_signed ? 's' : 'u', bits, a, b);
}

Text convert(Code& code, std::string_view opcode, const Number& in,
             const Type& to) {
  const unsigned from = in.type->bits;
  if (opcode == "fpext" || opcode == "fptrunc") {
    return code.compute((opcode == "fpext" ? "cvt" : "cvt.rn") +
                            real_suffix(to) + real_suffix(*in.type),
                        to.bits, {in.low});
  }
  if (opcode == "fptosi" || opcode == "fptoui") {
    const Text whole = code.compute(
        "cvt.rzi" + typed(opcode[4], room_for(to.bits)) + real_suffix(*in.type),
        room_for(to.bits), {in.low});
    return code.from_number(code.masked(whole, to.bits), to.bits);
  }
  const Text value = code.as_number(in.low, from);
  if (opcode == "sitofp" || opcode == "uitofp") {
    return code.compute(
        "cvt.rn" + real_suffix(to) + typed(opcode[0], room_for(from)), to.bits,
        {opcode[0] == 's' ? code.with_sign(value, from) : value});
  }
  return code.from_number(code.resized(value, from, to.bits, opcode == "sext"),
                          to.bits);
}

Text on_integers(Code& code, std::string_view opcode, const Numbers& in) {
  struct Form {
    const char* opcode;
    char letter;
    bool reads_sign, may_spill;
  };
  static const std::map<std::string_view, Form> forms{
      {"add", {"add", 's', false, true}},
      {"sub", {"sub", 's', false, true}},
      {"mul", {"mul.lo", 's', false, true}},
      {"shl", {"shl", 'b', false, true}},
      {"udiv", {"div", 'u', false, true}},
      {"urem", {"rem", 'u', false, true}},
      {"sdiv", {"div", 's', true, true}},
      {"srem", {"rem", 's', true, true}},
      {"lshr", {"shr", 'u', false, false}},
      {"ashr", {"shr", 's', true, true}},
      {"and", {"and", 'b', false, false}},
      {"or", {"or", 'b', false, false}},
      {"xor", {"xor", 'b', false, false}}};
  if (!forms.contains(opcode))
    throw Unsupported("LLVM's instruction " + Text(opcode));
  const Form& form = forms.at(opcode);
  const unsigned bits = in[0].type->bits;
  if (bits == 1 && is_one_of(opcode, {"and", "or", "xor"}))
    return code.compute(Text(opcode) + ".pred", 1, {in[0].low, in[1].low});

  const bool shifts = is_one_of(opcode, {"shl", "lshr", "ashr"});
  Text a = code.as_number(in[0].low, bits), b = code.as_number(in[1].low, bits);
  if (form.reads_sign) a = code.with_sign(a, bits);
  if (form.reads_sign && !shifts) b = code.with_sign(b, bits);
  if (shifts && !in[1].constant) b = code.resized(b, room_for(bits), 32);
  const Text result = code.integer(form.opcode, form.letter, bits, {a, b});
  return code.from_number(form.may_spill ? code.masked(result, bits) : result,
                          bits);
}

}  // namespace

Text real_suffix(const Type& type) {
  if (type.bits == 16)
    throw Unsupported("arithmetic in _Float16 or __bf16, as opposed to __half");
  return typed('f', type.bits);
}

Number operate(Code& code, const Value& instruction, const Numbers& in) {
  const std::string_view opcode = instruction.opcode;
  const Type& type = instruction.type->scalar();
  if (type.bits > 64 || in[0].type->bits > 64)
    return operate_widely(code, instruction, in);
  if (opcode == "icmp")
    return {&type,
            compare_integers(code, instruction.attributes.words.back(), in)};
  if (opcode == "fcmp")
    return {&type,
            compare_reals(code, instruction.attributes.words.back(), in)};
  if (is_one_of(opcode, {"fadd", "fsub", "fmul", "fdiv", "fneg", "frem"}))
    return {&type, on_reals(code, instruction, in)};
  if (is_one_of(opcode,
                {"trunc", "zext", "sext", "ptrtoint", "ptrtoaddr", "inttoptr",
                 "fpext", "fptrunc", "fptosi", "fptoui", "sitofp", "uitofp"}))
    return {&type, convert(code, opcode, in[0], type)};
  return {&type, on_integers(code, opcode, in)};
}

}  // namespace lowering
