#include "machine/arithmetic/float_rules.h"

#include <algorithm>
#include <utility>

namespace warpsim::machine::arithmetic {

u64 FloatRules::limit(u64 bits) const {
  const Format own = format();
  if (own.is_nan(bits)) return has(sat) ? 0 : bits;
  const u64 sign = bits & own.sign();
  if (sign != 0 && (has(sat) || has(relu))) return 0;
  if (has(sat)) return std::min(bits, own.one());
  if (!has(satfinite)) return bits;
  return sign | std::min(own.magnitude(bits), own.infinity() - 1);
}

u64 FloatRules::result(u64 bits, std::initializer_list<u64> operands) const {
  const Format own = format();
  if (!own.is_nan(bits) || has(sat)) return limit(bits);
  if (own != binary64) return canonical_nan(own);
  for (const u64 operand : operands) {
    if (own.is_nan(operand)) return operand | own.quiet_bit();
  }
  return own.sign() | own.infinity() | own.quiet_bit();
}

void FloatRules::take_flags(Decoder& decoder, unsigned allowed) {
  static constexpr std::pair<Flag, std::string_view> modifiers[] = {
      {ftz, "ftz"}, {sat, "sat"},         {relu, "relu"},
      {nan, "NaN"}, {xorsign, "xorsign"}, {satfinite, "satfinite"}};
  for (const auto& [flag, modifier] : modifiers) {
    if ((allowed & flag) != 0 && decoder.take(modifier)) flags |= flag;
  }
  if (has(xorsign) && !decoder.take("abs")) decoder.unsupported();
}

Rounding take_rounding(Decoder& decoder) {
  return static_cast<Rounding>(
      decoder.take_one_of({"rn", "rz", "rm", "rp"}).value_or(0));
}

FloatRules take_float_rules(Decoder& decoder, unsigned allowed) {
  FloatRules rules{decoder.take_type(), take_rounding(decoder)};
  if (!is_float(rules.type) || rules.type == Type::tf32) decoder.unsupported();
  rules.take_flags(decoder, allowed);
  set_options(decoder, rules);
  return rules;
}

}  // namespace warpsim::machine::arithmetic
