// The families of instructions that go from registers to registers, and what
// their decoding functions share.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "machine/lanewise.h"

namespace warpsim::machine::arithmetic {

Family integer_family();
Family float_family();
Family approximate_family();
Family bit_family();
Family compare_family();
Family convert_family();
Family video_family();
Family carry_family();
Family library_family();

// Forms that share their opcode with another family's.
void decode_carry_out(Decoder& decoder);    // add.cc, sub.cc, mad.cc
void decode_approximate(Decoder& decoder);  // div, rcp and sqrt with .approx

using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using s16 = std::int16_t;
using s32 = std::int32_t;
using s64 = std::int64_t;
__extension__ using u128 = unsigned __int128;
__extension__ using s128 = __int128;

template <class T>
inline constexpr u32 bits_in = 8 * sizeof(T);

constexpr u64 low_ones(u32 count) {
  return count >= 64 ? ~u64{0} : (u64{1} << count) - 1;
}

// The low `width` bits of `value`, extended with their sign or with zeros.
constexpr u64 extend(u64 value, u32 width, bool with_sign) {
  const u32 spare = 64 - width;
  return with_sign ? static_cast<u64>(static_cast<s64>(value << spare) >> spare)
                   : value << spare >> spare;
}

// A handler's modifiers travel in its Mode as a struct of four bytes.
template <class Options>
void set_options(Decoder& decoder, Options options) {
  decoder.set_mode(std::bit_cast<u32>(options));
}

template <class Options>
Options options_of(Mode mode) {
  return std::bit_cast<Options>(mode.bits);
}

// Each of these calls choose(T{}) with the C++ type that stands for `type`.

// For operations whose low bits depend on neither the sign nor the high bits.
template <class Choose>
void with_word(Decoder& decoder, Type type, Choose choose) {
  if (size_of(type) < 2 || size_of(type) > 8) decoder.unsupported();
  size_of(type) == 8 ? choose(u64{}) : choose(u32{});
}

template <class Choose>
void with_long_integer(Decoder& decoder, Type type, Choose choose) {
  if (type == Type::u32 || type == Type::b32) return choose(u32{});
  if (type == Type::u64 || type == Type::b64) return choose(u64{});
  if (type == Type::s32) return choose(s32{});
  if (type == Type::s64) return choose(s64{});
  decoder.unsupported();
}

template <class Choose>
void with_integer(Decoder& decoder, Type type, Choose choose) {
  if (type == Type::u16 || type == Type::b16) return choose(u16{});
  if (type == Type::s16) return choose(s16{});
  with_long_integer(decoder, type, choose);
}

inline void require_type(Decoder& decoder, Type type) {
  if (decoder.take_type() != type) decoder.unsupported();
}

// Takes .u32 or .s32 and says whether it was the second.
inline bool take_signedness(Decoder& decoder) {
  const Type type = decoder.take_type();
  if (type != Type::u32 && type != Type::s32) decoder.unsupported();
  return type == Type::s32;
}

// take_one_of() where one of the choices must be there.
inline unsigned take_required(Decoder& decoder,
                              std::initializer_list<std::string_view> choices) {
  const auto index = decoder.take_one_of(choices);
  if (!index) decoder.unsupported("a modifier is missing");
  return *index;
}

}  // namespace warpsim::machine::arithmetic
