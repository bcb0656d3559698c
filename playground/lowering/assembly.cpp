// Inline PTX, which passes through with its operands written in.
#include <sstream>

#include "lowering/function.h"

namespace lowering {
namespace {

// Programs write "l" for a pointer, though here it has 32 bits.
unsigned width_asked(char constraint) {
  switch (constraint) {
    case 'b':
      return 1;
    case 'c':
      return 8;
    case 'h':
      return 16;
    case 'r':
    case 'f':
      return 32;
    case 'l':
    case 'd':
      return 64;
    default:
      throw Unsupported(Text("the constraint \"") + constraint +
                        "\" of inline PTX");
  }
}

// clang has turned %0 into $0 or ${0}, and %= into ${:uid}.
Text with_operands(std::string_view pattern, const std::vector<Text>& operands,
                   const Text& unique) {
  Text text;
  for (std::size_t dollar; (dollar = pattern.find('$')) != pattern.npos;) {
    text += pattern.substr(0, dollar);
    pattern.remove_prefix(dollar + 1);
    const bool is_braced = pattern.starts_with('{');
    std::size_t end = is_braced ? pattern.find('}') + 1
                                : pattern.find_first_not_of("0123456789");
    if (end == 0) {
      text += pattern[0] == '(' ? '{' : pattern[0] == ')' ? '}' : pattern[0];
      end = 1;
    } else if (pattern.starts_with("{:")) {
      text += unique;
    } else {
      text += operands.at(std::stoul(Text(pattern.substr(is_braced, end))));
    }
    pattern.remove_prefix(std::min(end, pattern.size()));
  }
  return text.append(pattern);
}

}  // namespace

FunctionLowering::Parts FunctionLowering::lower_assembly(const Value& call) {
  std::vector<Text> operands;
  std::vector<unsigned> output_widths;
  auto input = call.operands.begin();
  std::istringstream constraints(call.constraints);
  for (Text constraint; std::getline(constraints, constraint, ',');) {
    if (constraint.starts_with('~')) continue;
    const char letter = constraint.back();
    if (constraint.starts_with('=')) {
      output_widths.push_back(width_asked(letter));
      operands.push_back(code_.new_register(output_widths.back()));
      continue;
    }
    const Value& value = **input++;
    const unsigned bits = value.type->bits;
    if (letter == 'n' || letter == 'i') {
      if (value.kind != Value::Kind::number)
        throw Unsupported("an \"n\" operand of inline PTX that is no constant");
      operands.push_back(
          value.type->kind == Type::Kind::real
              ? single(value)
              : std::to_string(bits == 1 ? static_cast<std::int64_t>(value.bits)
                                         : sign_extended(value.bits, bits)));
      continue;
    }
    const bool is_tied = letter >= '0' && letter <= '9';
    const unsigned width = is_tied ? output_widths.at(std::stoul(constraint))
                                   : width_asked(letter);
    const Text given =
        code_.from_number(code_.slice(pieces(value), {0, width}), width);
    operands.push_back(is_tied ? operands[std::stoul(constraint)]
                       : given.starts_with('%') ? given
                                                : code_.new_register(width));
    if (operands.back() != given) code_.move(operands.back(), given, width);
  }
  code_.line("  " +
             with_operands(call.text, operands, code_.new_label().substr(3)));

  Parts results;
  for (const Leaf& leaf : leaves_of(*call.type)) {
    const unsigned width = output_widths.at(results.size());
    const Text& given = operands[results.size()];
    const Text number =
        width == 1 ? code_.as_number(given, 1) : code_.masked(given, width);
    results.push_back(
        code_.from_number(code_.resized(number, width, leaf.bits), leaf.bits));
  }
  return results;
}

}  // namespace lowering
