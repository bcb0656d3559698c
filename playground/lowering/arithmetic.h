// LLVM's operations on single numbers.
#pragma once

#include <optional>

#include "lowering/code.h"

namespace lowering {

// An operand, in one register or, for an i128, in two.
struct Number {
  const Type* type = nullptr;
  Text low, high = {};
  std::optional<std::uint64_t> constant = {};
};
using Numbers = std::vector<Number>;

// An instruction such as add, icmp or sext.
Number operate(Code& code, const Value& instruction, const Numbers& operands);
// The same where an i128 goes in or comes out.
Number operate_widely(Code& code, const Value& instruction,
                      const Numbers& operands);
// `name` is that of an intrinsic, without "llvm." and its types.
Text call_intrinsic(Code& code, std::string_view name, const Type& result,
                    const Numbers& operands);
// The result of llvm.*.with.overflow, then whether it overflowed.
std::vector<Text> overflowing(Code& code, std::string_view name,
                              const Numbers& operands);

// ".f32" or ".f64"
Text real_suffix(const Type& type);

}  // namespace lowering
