// Logic, shifts and bit fields.

#include <algorithm>
#include <functional>

#include "machine/arithmetic/families.h"

namespace warpsim::machine::arithmetic {
namespace {

template <class Operation, class Word>
Word bitwise(Word a, Word b) {
  return Operation{}(a, b);
}

template <class Word>
Word invert(Word a) {
  return ~a;
}

// A predicate is one word for the whole warp.
template <class Operation>
void on_predicates(Registers& registers, const Instruction& instruction,
                   LaneMask active) {
  const auto& operands = instruction.operands;
  registers.set_predicate(operands[0],
                          Operation{}(registers.predicate(operands[1]),
                                      registers.predicate(operands[2])),
                          active);
}

template <class T>
T logical_not(T a) {
  return a == 0 ? 1 : 0;
}

// Bit 4a + 2b + c of the table is the result for the bits a, b and c.
u32 look_up(u32 a, u32 b, u32 c, Mode table) {
  const auto entry = [=](u32 index) { return -(table.bits >> index & 1); };
  const auto choose = [](u32 by, u32 set, u32 clear) {
    return (by & set) | (~by & clear);
  };
  const auto by_b_and_c = [=](u32 first) {
    return choose(b, choose(c, entry(first + 3), entry(first + 2)),
                  choose(c, entry(first + 1), entry(first)));
  };
  return choose(a, by_b_and_c(4), by_b_and_c(0));
}

template <class Word>
Word shift_left(Word a, u32 count) {
  const Word wide_count = count;
  const Word shifted = a << (wide_count % bits_in<Word>);
  return wide_count < bits_in<Word> ? shifted : 0;
}

template <class T>
T shift_right(T a, u32 count) {
  const Storage<T> wide_count = count;
  constexpr Storage<T> last = bits_in<T> - 1;
  const auto shifted = static_cast<T>(a >> std::min(wide_count, last));
  return std::is_signed_v<T> || wide_count <= last ? shifted : 0;
}

// The mode of shf, bmsk and szext: how a count above 31 is treated.
u32 limit(u32 count, Mode clamps) {
  return clamps.bits != 0 ? std::min(count, 32U) : count % 32;
}

u32 funnel_left(u32 low, u32 high, u32 count, Mode clamps) {
  count = limit(count, clamps);
  return shift_left(high, count) | shift_right(low, 32 - count);
}

u32 funnel_right(u32 low, u32 high, u32 count, Mode clamps) {
  count = limit(count, clamps);
  return shift_right(low, count) | shift_left(high, 32 - count);
}

u32 bit_mask(u32 first, u32 length, Mode clamps) {
  return static_cast<u32>(low_ones(limit(length, clamps))
                          << limit(first, clamps));
}

template <class T>
T extend_field(T a, u32 length, Mode clamps) {
  length = limit(length, clamps);
  return length == 0 ? 0
                     : static_cast<T>(extend(a, length, std::is_signed_v<T>));
}

template <class Word>
u32 count_ones(Word a) {
  return std::popcount(a);
}

template <class Word>
u32 count_leading_zeros(Word a) {
  return std::countl_zero(a);
}

template <class Word>
Word reverse_bits(Word a) {
  Word lower = ~Word{0};
  for (u32 width = bits_in<Word> / 2; width > 0; width /= 2) {
    lower ^= lower << width;
    a = (a >> width & lower) | (a & lower) << width;
  }
  return a;
}

// The highest bit that is no copy of the sign.
template <class T>
u32 find_top_bit(T a, Mode as_shift_amount) {
  const Storage<T> bits = to_storage(std::cmp_less(a, 0) ? ~a : a);
  if (bits == 0) return UINT32_MAX;
  const u32 zeros = std::countl_zero(bits);
  return as_shift_amount.bits != 0 ? zeros : bits_in<T> - 1 - zeros;
}

// The position of the offset-th set bit, counting up or down from `base`.
u32 find_nth_set(u32 mask, u32 base, s32 offset) {
  if (offset == 0) return base < 32 && has_lane(mask, base) ? base : UINT32_MAX;
  const s32 step = offset > 0 ? 1 : -1;
  for (u32 at = base; at < 32; at += step) {
    if (!has_lane(mask, at)) continue;
    offset -= step;
    if (offset == 0) return at;
  }
  return UINT32_MAX;
}

template <class T>
T extract_field(T a, u32 first, u32 length) {
  length = std::min(length % 256, bits_in<T>);
  if (length == 0) return 0;
  return static_cast<T>(
      extend(shift_right(a, first % 256), length, std::is_signed_v<T>));
}

template <class Word>
Word insert_field(Word field, Word into, u32 first, u32 length) {
  const Word mask =
      shift_left(static_cast<Word>(low_ones(length % 256)), first % 256);
  return (into & ~mask) | (shift_left(field, first % 256) & mask);
}

// Each nibble of `selector` picks a byte, or with its top bit that byte's sign.
u32 permute(u32 a, u32 b, u32 selector) {
  const auto pick = [=](u32 index) {
    const u32 nibble = selector >> 4 * index;
    const u32 byte = ((nibble & 4) != 0 ? b : a) >> 8 * (nibble & 3) & 0xff;
    return ((nibble & 8) != 0 ? (byte >> 7) * 0xff : byte) << 8 * index;
  };
  return pick(0) | pick(1) | pick(2) | pick(3);
}

u32 permute_by_pattern(u32 a, u32 b, u32 which, Mode pattern) {
  static constexpr u16 selectors[][4] = {
      {0x3210, 0x4321, 0x5432, 0x6543},   // f4e
      {0x5670, 0x6701, 0x7012, 0x0123},   // b4e
      {0x0000, 0x1111, 0x2222, 0x3333},   // rc8
      {0x3210, 0x3211, 0x3222, 0x3333},   // ecl
      {0x0000, 0x1110, 0x2210, 0x3210},   // ecr
      {0x1010, 0x3232, 0x1010, 0x3232}};  // rc16
  return permute(a, b, selectors[pattern.bits][which % 4]);
}

template <class Operation>
void decode_logic(Decoder& decoder) {
  const Type type = decoder.take_type();
  if (type == Type::pred) {
    decoder.destination(type);
    decoder.source(type);
    decoder.source(type);
    return decoder.set_handler(on_predicates<Operation>);
  }
  with_word(decoder, type,
            [&]<class W>(W) { vectorised<bitwise<Operation, W>>(decoder); });
}

void decode_not(Decoder& decoder) {
  const Type type = decoder.take_type();
  if (type == Type::pred) {
    decoder.destination(type);
    decoder.source(type);
    decoder.literal(type, 1);
    return decoder.set_handler(on_predicates<std::bit_xor<>>);
  }
  with_word(decoder, type, [&]<class W>(W) { vectorised<invert<W>>(decoder); });
}

void decode_cnot(Decoder& decoder) {
  with_integer(decoder, decoder.take_type(),
               [&]<class T>(T) { per_lane<logical_not<T>>(decoder); });
}

void decode_lop3(Decoder& decoder) {
  require_type(decoder, Type::b32);
  vectorised<look_up>(decoder);
  decoder.set_mode(static_cast<u32>(decoder.take_integer()));
}

void decode_shl(Decoder& decoder) {
  with_word(decoder, decoder.take_type(),
            [&]<class W>(W) { vectorised<shift_left<W>>(decoder); });
}

void decode_shr(Decoder& decoder) {
  with_integer(decoder, decoder.take_type(),
               [&]<class T>(T) { vectorised<shift_right<T>>(decoder); });
}

void take_limit(Decoder& decoder) {
  decoder.set_mode(take_required(decoder, {"wrap", "clamp"}));
}

void decode_shf(Decoder& decoder) {
  take_limit(decoder);
  require_type(decoder, Type::b32);
  take_required(decoder, {"l", "r"}) == 0 ? vectorised<funnel_left>(decoder)
                                          : vectorised<funnel_right>(decoder);
}

void decode_bmsk(Decoder& decoder) {
  take_limit(decoder);
  require_type(decoder, Type::b32);
  per_lane<bit_mask>(decoder);
}

void decode_szext(Decoder& decoder) {
  take_limit(decoder);
  take_signedness(decoder) ? per_lane<extend_field<s32>>(decoder)
                           : per_lane<extend_field<u32>>(decoder);
}

// Takes .b32 or .b64, and makes the instruction of the function for it.
template <auto for_32, auto for_64>
void decode_32_or_64(Decoder& decoder) {
  take_required(decoder, {"b32", "b64"}) == 0 ? per_lane<for_32>(decoder)
                                              : per_lane<for_64>(decoder);
}

void decode_bfind(Decoder& decoder) {
  decoder.set_mode(decoder.take("shiftamt") ? 1 : 0);
  with_long_integer(decoder, decoder.take_type(),
                    [&]<class T>(T) { per_lane<find_top_bit<T>>(decoder); });
}

void decode_fns(Decoder& decoder) {
  require_type(decoder, Type::b32);
  per_lane<find_nth_set>(decoder);
}

void decode_bfe(Decoder& decoder) {
  with_long_integer(decoder, decoder.take_type(),
                    [&]<class T>(T) { per_lane<extract_field<T>>(decoder); });
}

void decode_prmt(Decoder& decoder) {
  require_type(decoder, Type::b32);
  const auto pattern =
      decoder.take_one_of({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"});
  if (!pattern) return vectorised<permute>(decoder);
  decoder.set_mode(*pattern);
  per_lane<permute_by_pattern>(decoder);
}

constexpr Opcode opcodes[] = {
    {"and", decode_logic<std::bit_and<>>, Dataflow::ands},
    {"or", decode_logic<std::bit_or<>>, Dataflow::ors},
    {"xor", decode_logic<std::bit_xor<>>, Dataflow::xors},
    {"not", decode_not, Dataflow::xors},
    {"cnot", decode_cnot},
    {"lop3", decode_lop3},
    {"shl", decode_shl, Dataflow::shifts},
    {"shr", decode_shr, Dataflow::shifts},
    {"shf", decode_shf, Dataflow::interleaves},
    {"bmsk", decode_bmsk},
    {"szext", decode_szext},
    {"popc", decode_32_or_64<count_ones<u32>, count_ones<u64>>},
    {"clz",
     decode_32_or_64<count_leading_zeros<u32>, count_leading_zeros<u64>>},
    {"brev", decode_32_or_64<reverse_bits<u32>, reverse_bits<u64>>,
     Dataflow::shifts},
    {"bfind", decode_bfind},
    {"fns", decode_fns},
    {"bfe", decode_bfe, Dataflow::shifts},
    {"bfi", decode_32_or_64<insert_field<u32>, insert_field<u64>>,
     Dataflow::interleaves},
    {"prmt", decode_prmt, Dataflow::interleaves},
};

}  // namespace

Family bit_family() { return opcodes; }

}  // namespace warpsim::machine::arithmetic
