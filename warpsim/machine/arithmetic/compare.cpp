// Comparison and selection.

#include <cmath>

#include "machine/arithmetic/comparison.h"
#include "machine/arithmetic/families.h"
#include "machine/arithmetic/float_rules.h"

namespace warpsim::machine::arithmetic {
namespace {

// The plain setp, whose mode is the comparison.
template <class T>
bool holds(T a, T b, Mode comparison) {
  return (outcome_of(a, b) & comparison.bits) != 0;
}

enum class Logic : std::uint8_t { with_and, with_or, with_xor };

// Every other setp, and set: compare, then combine with a predicate.
struct Test {
  Type type;
  std::uint8_t comparison;
  Logic logic;
  bool flushes;

  // `element` picks one of the two values in a pair.
  bool compare(u64 a, u64 b, u32 element) const {
    const u32 width = holds_two(type) ? 16 : 8 * size_of(type);
    a = extend(a >> 16 * element, width, is_signed(type));
    b = extend(b >> 16 * element, width, is_signed(type));
    if (is_float(type)) {
      FloatRules rules{type};
      if (flushes) rules.flags = FloatRules::ftz;
      return holds(rules.value(a), rules.value(b), {comparison});
    }
    return is_signed(type) ? holds<s64>(a, b, {comparison})
                           : holds<u64>(a, b, {comparison});
  }

  LaneMask combine(LaneMask compared, LaneMask other) const {
    if (logic == Logic::with_and) return compared & other;
    return logic == Logic::with_or ? compared | other : compared ^ other;
  }
};

// The results for each element of a pair, or else the result and its opposite.
// The instruction's last three operands start at `first`.
std::array<LaneMask, 2> run_test(const Registers& registers,
                                 const Instruction& instruction,
                                 std::size_t first, LaneMask active) {
  const auto test = options_of<Test>({instruction.mode});
  std::array<LaneMask, 2> results{};
  for (const unsigned lane : EachLane(active)) {
    const u64 a = registers.bits(instruction.operands[first], lane);
    const u64 b = registers.bits(instruction.operands[first + 1], lane);
    const bool low = test.compare(a, b, 0);
    const bool high = holds_two(test.type) ? test.compare(a, b, 1) : !low;
    results[0] |= LaneMask{low} << lane;
    results[1] |= LaneMask{high} << lane;
  }
  const LaneMask other = registers.predicate(instruction.operands[first + 2]);
  return {test.combine(results[0], other), test.combine(results[1], other)};
}

void run_setp(Registers& registers, const Instruction& instruction,
              LaneMask active) {
  const auto results = run_test(registers, instruction, 2, active);
  registers.set_predicate(instruction.operands[0], results[0], active);
  registers.set_predicate(instruction.operands[1], results[1], active);
}

// The instruction's `immediate` is the bits that stand for true.
void run_set(Registers& registers, const Instruction& instruction,
             LaneMask active) {
  const auto results = run_test(registers, instruction, 1, active);
  const bool two = holds_two(options_of<Test>({instruction.mode}).type);
  for (const unsigned lane : EachLane(active)) {
    const u32 low = has_lane(results[0], lane) ? 0x0000ffff : 0;
    const u32 high = has_lane(results[two ? 1 : 0], lane) ? 0xffff0000 : 0;
    registers.set<u32>(instruction.operands[0], lane,
                       (low | high) & instruction.immediate);
  }
}

// Takes what follows the destinations.
void take_test(Decoder& decoder, Type type, std::uint8_t comparison) {
  if (size_of(type) < 2 || size_of(type) > 8) decoder.unsupported();
  const auto logic = decoder.take_one_of({"and", "or", "xor"});
  set_options(decoder,
              Test{type, comparison, static_cast<Logic>(logic.value_or(0)),
                   decoder.take("ftz")});
  decoder.source(type);
  decoder.source(type);
  logic ? decoder.source(Type::pred) : decoder.literal(Type::pred, 1);
}

void decode_setp(Decoder& decoder) {
  const bool plain =
      decoder.syntax().modifiers.size() == 2 && decoder.operands_left() == 3;
  const std::uint8_t comparison = take_comparison(decoder);
  const Type type = decoder.take_type();
  if (plain) {
    decoder.set_mode(comparison);
    const auto choose = [&]<class T>(T) { vectorised<holds<T>>(decoder); };
    if (type == Type::f32) return choose(float{});
    if (type == Type::f64) return choose(double{});
    if (!is_float(type)) return with_integer(decoder, type, choose);
  }
  const bool paired = decoder.has_paired_destination();
  decoder.destination(Type::pred);
  paired ? decoder.destination(Type::pred) : decoder.sink(Type::pred);
  take_test(decoder, type, comparison);
  decoder.set_handler(run_setp);
}

void decode_set(Decoder& decoder) {
  const std::uint8_t comparison = take_comparison(decoder);
  const Type result = decoder.take_type();
  if (size_of(result) != 2 && size_of(result) != 4) decoder.unsupported();
  const u64 one = format_of(result).one();
  decoder.instruction().immediate = !is_float(result)   ? UINT32_MAX
                                    : holds_two(result) ? one | one << 16
                                                        : one;
  decoder.destination(result);
  take_test(decoder, decoder.take_type(), comparison);
  decoder.set_handler(run_set);
}

template <class Word>
Word select(Word a, Word b, bool first) {
  const Word mask = -Word{first};
  return (a & mask) | (b & ~mask);
}

template <class Word>
Word select_by_sign(Word a, Word b, u32 c, Mode mode) {
  const auto test = options_of<Test>(mode);
  return test.compare(c, 0, 0) ? a : b;
}

// The sources are taken by `type`, not by the word that holds it, so that a
// floating-point literal is read at the right precision.
void take_choices(Decoder& decoder, Type type, Type selector) {
  decoder.destination(type);
  decoder.source(type);
  decoder.source(type);
  decoder.source(selector);
}

void decode_selp(Decoder& decoder) {
  const Type type = decoder.take_type();
  take_choices(decoder, type, Type::pred);
  with_word(decoder, type, [&]<class W>(W) {
    using Select = Lanewise<select<W>>;
    decoder.set_handler(use_wide_handlers() ? Select::whole_warp
                                            : Select::active_lanes);
  });
}

void decode_slct(Decoder& decoder) {
  const Type type = decoder.take_type();
  const Type selector = decoder.take_type();
  if (selector != Type::s32 && selector != Type::f32) decoder.unsupported();
  set_options(decoder,
              Test{selector, greater | equal, {}, decoder.take("ftz")});
  take_choices(decoder, type, selector);
  with_word(decoder, type, [&]<class W>(W) {
    decoder.set_handler(Lanewise<select_by_sign<W>>::active_lanes);
  });
}

template <class T>
bool is_of_class(T a, Mode property) {
  const int kind = std::fpclassify(a);
  // In the order of decode_testp's modifiers. To PTX, zero is normal.
  const std::array<bool, 6> answers{std::isfinite(a),
                                    kind == FP_INFINITE,
                                    kind != FP_NAN,
                                    kind == FP_NAN,
                                    kind == FP_NORMAL || kind == FP_ZERO,
                                    kind == FP_SUBNORMAL};
  return answers[property.bits];
}

void decode_testp(Decoder& decoder) {
  decoder.set_mode(take_required(
      decoder,
      {"finite", "infinite", "number", "notanumber", "normal", "subnormal"}));
  take_required(decoder, {"f32", "f64"}) == 0
      ? per_lane<is_of_class<float>>(decoder)
      : per_lane<is_of_class<double>>(decoder);
}

constexpr Opcode opcodes[] = {
    {"setp", decode_setp},
    {"set", decode_set},
    {"selp", decode_selp, Dataflow::selects},
    {"slct", decode_slct},
    {"testp", decode_testp},
};

}  // namespace

Family compare_family() { return opcodes; }

}  // namespace warpsim::machine::arithmetic
