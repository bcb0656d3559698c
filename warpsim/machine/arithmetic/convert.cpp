// cvt between integers and floats. convert_packed.cpp has the forms that make
// or take several values.

#include "machine/arithmetic/convert.h"

#include <algorithm>
#include <cmath>

#include "machine/arithmetic/families.h"
#include "machine/arithmetic/float_rules.h"

namespace warpsim::machine::arithmetic {
namespace {

using enum FloatRules::Flag;

struct Conversion {
  Type to;
  Type from;
  Rounding rounding = Rounding::nearest_even;
  std::uint8_t flags = 0;  // Those of FloatRules.

  // .ftz concerns single precision alone.
  FloatRules rules_for(Type type) const {
    const auto ignored = type == Type::f32 ? 0 : ftz;
    return {type, rounding, static_cast<std::uint16_t>(flags & ~ignored)};
  }
};

s128 integer_value(u64 bits, Type type) {
  const u64 value = extend(bits, 8 * size_of(type), is_signed(type));
  return is_signed(type) ? s128{static_cast<s64>(value)} : s128{value};
}

u64 integer_to_integer(Conversion conversion, u64 a) {
  const s128 value = integer_value(a, conversion.from);
  const u32 width = 8 * size_of(conversion.to);
  const bool to_signed = is_signed(conversion.to);
  return (conversion.flags & sat) != 0
             ? saturated(value, width, to_signed)
             : extend(static_cast<u64>(value), width, to_signed);
}

u64 integer_to_float(Conversion conversion, u64 a) {
  const s128 value = integer_value(a, conversion.from);
  const FloatRules rules = conversion.rules_for(conversion.to);
  return rules.limit(from_integer(static_cast<u64>(value < 0 ? -value : value),
                                  value < 0, rules.target()));
}

u64 float_to_integer(Conversion conversion, u64 a) {
  const double value = conversion.rules_for(conversion.from).value(a);
  const u32 width = 8 * size_of(conversion.to);
  const bool to_signed = is_signed(conversion.to);
  if (std::isnan(value)) {
    const bool top_bit = conversion.from == Type::f64 || width == 64;
    return top_bit ? extend(u64{1} << (width - 1), width, to_signed) : 0;
  }
  const double whole =
      std::clamp(to_integral(value, conversion.rounding), -0x1p64, 0x1p64);
  return saturated(static_cast<s128>(whole), width, to_signed);
}

template <bool integral>
u64 float_to_float(Conversion conversion, u64 a) {
  FloatRules source = conversion.rules_for(conversion.from);
  // On the way to half precision, the GPU ignores .ftz.
  if (conversion.to == Type::f16) source.flags = 0;
  double value = source.value(a);
  if (integral) value = to_integral(value, conversion.rounding);
  if (std::isnan(value) && source.has(ftz)) {
    value = to_double(canonical_nan(binary32), binary32);
  }
  const FloatRules rules = conversion.rules_for(conversion.to);
  const u64 bits = from_double(value, rules.target());
  // A NaN's payload survives only to or from double precision.
  return conversion.from == Type::f64 ? rules.limit(bits)
                                      : rules.result(bits, {bits});
}

template <u64 (*convert)(Conversion, u64)>
void run_conversion(Registers& registers, const Instruction& instruction,
                    LaneMask active) {
  const auto conversion = options_of<Conversion>({instruction.mode});
  const Operand to = instruction.operands[0];
  for (const unsigned lane : EachLane(active)) {
    const u64 result =
        convert(conversion, registers.bits(instruction.operands[1], lane));
    to.width == Width::word ? registers.set(to, lane, static_cast<u32>(result))
                            : registers.set(to, lane, result);
  }
}

// The rest are shortcuts for the forms that programs spend their time in.

template <class To, class From>
To cast(From a) {
  return static_cast<To>(a);
}

s32 truncate(float a) {
  const float below_top = std::clamp(a, -0x1p31F, 0x1p31F - 128);
  const s32 whole = static_cast<s32>(std::isnan(a) ? 0 : below_top);
  return a >= 0x1p31F ? INT32_MAX : whole;
}

// Like the plain cvt.f32.f32, this moves bits and leaves a NaN as it is.
u32 widen_bfloat16(u16 a) { return u32{a} << 16; }

float clamp_to_unit(float a) { return a > 0 ? std::min(a, 1.0F) : 0; }

struct Shortcut {
  Type to;
  Type from;
  Rounding rounding;
  std::uint8_t flags;
  void (*decode)(Decoder&);
};

template <class To, class From>
constexpr Shortcut by_cast{type_of<To>(), type_of<From>(),
                           Rounding::nearest_even, 0,
                           vectorised<cast<To, From>>};

constexpr Shortcut shortcuts[] = {
    by_cast<s64, s32>,
    by_cast<u64, u32>,
    by_cast<u32, u64>,
    by_cast<u32, u16>,
    by_cast<u16, u32>,
    by_cast<s32, s16>,
    by_cast<u32, std::uint8_t>,
    by_cast<float, s32>,
    by_cast<float, u32>,
    by_cast<double, s32>,
    by_cast<double, float>,
    by_cast<float, double>,
    by_cast<float, float>,
    by_cast<double, double>,
    {Type::f32, Type::bf16, Rounding::nearest_even, 0,
     vectorised<widen_bfloat16>},
    {Type::s32, Type::f32, Rounding::toward_zero, 0, vectorised<truncate>},
    {Type::f32, Type::f32, Rounding::nearest_even, sat,
     vectorised<clamp_to_unit>},
};

bool is_scalar(Type type) {
  return size_of(type) >= 1 && size_of(type) <= 8 && !holds_two(type) &&
         type != Type::u16x2 && type != Type::s16x2;
}

void decode_cvt(Decoder& decoder) {
  if (decode_packed_conversion(decoder)) return;
  const Type to = decoder.take_type();
  const Type from = decoder.take_type();
  if (!is_scalar(to) || !is_scalar(from)) decoder.unsupported();
  const auto integral = decoder.take_one_of({"rni", "rzi", "rmi", "rpi"});
  const Rounding rounding =
      integral ? static_cast<Rounding>(*integral) : take_rounding(decoder);
  FloatRules rules;
  rules.take_flags(decoder, ftz | sat | relu | satfinite);
  const auto flags = static_cast<std::uint8_t>(rules.flags);

  for (const Shortcut& shortcut : shortcuts) {
    if (shortcut.to == to && shortcut.from == from && shortcut.flags == flags &&
        shortcut.rounding == rounding && !(integral && is_float(to))) {
      return shortcut.decode(decoder);
    }
  }
  set_options(decoder, Conversion{to, from, rounding, flags});
  decoder.destination(to);
  decoder.source(from);
  if (!is_float(from)) {
    decoder.set_handler(is_float(to) ? run_conversion<integer_to_float>
                                     : run_conversion<integer_to_integer>);
  } else if (!is_float(to)) {
    decoder.set_handler(run_conversion<float_to_integer>);
  } else {
    decoder.set_handler(integral ? run_conversion<float_to_float<true>>
                                 : run_conversion<float_to_float<false>>);
  }
}

constexpr Opcode opcodes[] = {{"cvt", decode_cvt, Dataflow::converts}};

}  // namespace

Family convert_family() { return opcodes; }

}  // namespace warpsim::machine::arithmetic
