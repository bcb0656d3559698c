// Integer arithmetic.

#include <algorithm>

#include "machine/arithmetic/families.h"

namespace warpsim::machine::arithmetic {
namespace {

// The type of twice the width and the same signedness.
template <class T>
using Wide = std::conditional_t<
    std::is_signed_v<T>,
    std::conditional_t<sizeof(T) == 2, s32,
                       std::conditional_t<sizeof(T) == 4, s64, s128>>,
    std::conditional_t<sizeof(T) == 2, u32,
                       std::conditional_t<sizeof(T) == 4, u64, u128>>>;

template <class Word>
Word add(Word a, Word b) {
  return a + b;
}

template <class Word>
Word subtract(Word a, Word b) {
  return a - b;
}

template <class Word>
Word negate(Word a) {
  return -a;
}

template <class T>
T wrapping_add(T a, T b) {
  return static_cast<T>(to_storage(a) + to_storage(b));
}

template <class T>
T absolute(T a) {
  return static_cast<T>(a > 0 ? to_storage(a) : -to_storage(a));
}

template <class T>
T minimum(T a, T b) {
  return std::min(a, b);
}

template <class T>
T maximum(T a, T b) {
  return std::max(a, b);
}

s32 saturate(s64 value) {
  return static_cast<s32>(std::clamp<s64>(value, INT32_MIN, INT32_MAX));
}

s32 add_saturated(s32 a, s32 b) { return saturate(s64{a} + b); }
s32 subtract_saturated(s32 a, s32 b) { return saturate(s64{a} - b); }

template <class T, T (*operation)(T, T)>
T with_relu(T a, T b) {
  return std::max<T>(operation(a, b), 0);
}

template <class T, T (*operation)(T, T)>
u32 on_halves(u32 a, u32 b) {
  const auto half = [=](u32 shift) -> u32 {
    return static_cast<u16>(
        operation(static_cast<T>(a >> shift), static_cast<T>(b >> shift)));
  };
  return half(0) | half(16) << 16;
}

template <class Word>
Word multiply_low(Word a, Word b) {
  return a * b;
}

template <class T>
Wide<T> multiply_wide(T a, T b) {
  return static_cast<Wide<T>>(a) * b;
}

template <class T>
T multiply_high(T a, T b) {
  return static_cast<T>(multiply_wide(a, b) >> bits_in<T>);
}

template <class T, bool high>
T multiply_24(T a, T b) {
  constexpr bool with_sign = std::is_signed_v<T>;
  const u64 product = extend(a, 24, with_sign) * extend(b, 24, with_sign);
  return static_cast<T>(high ? product >> 16 : product);
}

template <auto multiply, class T, class Sum = T>
Sum then_add(T a, T b, Sum c) {
  return wrapping_add<Sum>(multiply(a, b), c);
}

template <auto multiply>
s32 then_add_saturated(s32 a, s32 b, s32 c) {
  return add_saturated(multiply(a, b), c);
}

// PTX leaves division by zero to the machine; the recorded GPU gives all ones.
template <class T>
T divide(T a, T b) {
  if (b == 0) return static_cast<T>(-1);
  if (std::is_signed_v<T> && b == static_cast<T>(-1)) {
    return static_cast<T>(-to_storage(a));
  }
  return static_cast<T>(a / b);
}

template <class T>
T remainder(T a, T b) {
  if (b == 0) return static_cast<T>(-1);
  if (std::is_signed_v<T> && b == static_cast<T>(-1)) return 0;
  return static_cast<T>(a % b);
}

template <class T>
T sum_of_difference(T a, T b, T c) {
  return static_cast<T>(to_storage(std::max(a, b)) -
                        to_storage(std::min(a, b)) + to_storage(c));
}

struct DotProduct {
  bool a_signed;
  bool b_signed;
  std::uint8_t terms;
  std::uint8_t first_byte_of_b;
};

u32 dot_product(u32 a, u32 b, u32 c, Mode mode) {
  const auto dot = options_of<DotProduct>(mode);
  const u32 width = 32 / dot.terms;
  for (u32 i = 0; i < dot.terms; ++i) {
    c += static_cast<u32>(
        extend(a >> width * i, width, dot.a_signed) *
        extend(b >> 8 * (dot.first_byte_of_b + i), 8, dot.b_signed));
  }
  return c;
}

bool is_pair(Type type) { return type == Type::u16x2 || type == Type::s16x2; }

void decode_add(Decoder& decoder) {
  if (decoder.take("cc")) return decode_carry_out(decoder);
  const Type type = decoder.take_type();
  if (is_pair(type)) {
    return per_lane<on_halves<u16, wrapping_add<u16>>>(decoder);
  }
  if (type == Type::s32 && decoder.take("sat")) {
    return per_lane<add_saturated>(decoder);
  }
  with_word(decoder, type, [&]<class W>(W) { vectorised<add<W>>(decoder); });
}

void decode_sub(Decoder& decoder) {
  if (decoder.take("cc")) return decode_carry_out(decoder);
  const Type type = decoder.take_type();
  if (is_pair(type)) decoder.unsupported();
  if (type == Type::s32 && decoder.take("sat")) {
    return per_lane<subtract_saturated>(decoder);
  }
  with_word(decoder, type,
            [&]<class W>(W) { vectorised<subtract<W>>(decoder); });
}

void decode_neg(Decoder& decoder) {
  with_word(decoder, decoder.take_type(),
            [&]<class W>(W) { vectorised<negate<W>>(decoder); });
}

void decode_abs(Decoder& decoder) {
  const Type type = decoder.take_type();
  if (type == Type::s16) return per_lane<absolute<s16>>(decoder);
  if (type == Type::s32) return vectorised<absolute<s32>>(decoder);
  if (type == Type::s64) return per_lane<absolute<s64>>(decoder);
  decoder.unsupported();
}

template <bool larger, class T>
constexpr auto extreme = larger ? maximum<T> : minimum<T>;

template <bool larger>
void decode_extreme(Decoder& decoder) {
  const Type type = decoder.take_type();
  if (type == Type::u16x2) {
    per_lane<on_halves<u16, extreme<larger, u16>>>(decoder);
  } else if (type == Type::s16x2 && decoder.take("relu")) {
    per_lane<on_halves<s16, with_relu<s16, extreme<larger, s16>>>>(decoder);
  } else if (type == Type::s16x2) {
    per_lane<on_halves<s16, extreme<larger, s16>>>(decoder);
  } else if (type == Type::s32 && decoder.take("relu")) {
    per_lane<with_relu<s32, extreme<larger, s32>>>(decoder);
  } else {
    with_integer(decoder, type,
                 [&]<class T>(T) { vectorised<extreme<larger, T>>(decoder); });
  }
}

// mul, or mad if `adds`, with `multiply` as its product.
template <bool adds, auto multiply, class T>
constexpr auto product() {
  if constexpr (adds) {
    return then_add<multiply, T, decltype(multiply(T{}, T{}))>;
  } else {
    return multiply;
  }
}

template <bool adds>
void decode_multiply(Decoder& decoder) {
  if (adds && decoder.take("cc")) return decode_carry_out(decoder);
  const Type type = decoder.take_type();
  if (decoder.take("lo")) {
    with_word(decoder, type, [&]<class W>(W) {
      vectorised<product<adds, multiply_low<W>, W>()>(decoder);
    });
  } else if (decoder.take("wide")) {
    with_integer(decoder, type, [&]<class T>(T) {
      if constexpr (sizeof(T) == 8) {
        decoder.unsupported();
      } else {
        vectorised<product<adds, multiply_wide<T>, T>()>(decoder);
      }
    });
  } else if (!decoder.take("hi")) {
    decoder.unsupported("it needs .lo, .hi or .wide");
  } else if (adds && type == Type::s32 && decoder.take("sat")) {
    per_lane<then_add_saturated<multiply_high<s32>>>(decoder);
  } else {
    with_integer(decoder, type, [&]<class T>(T) {
      constexpr auto function = product<adds, multiply_high<T>, T>();
      if constexpr (sizeof(T) == 4 && !adds) {
        vectorised<function>(decoder);  // Division by a constant uses it.
      } else {
        per_lane<function>(decoder);
      }
    });
  }
}

template <bool adds>
void decode_multiply_24(Decoder& decoder) {
  const bool high = take_required(decoder, {"lo", "hi"}) == 1;
  const auto choose = [&]<class T>(T) {
    high ? per_lane<product<adds, multiply_24<T, true>, T>()>(decoder)
         : per_lane<product<adds, multiply_24<T, false>, T>()>(decoder);
  };
  if (!take_signedness(decoder)) return choose(u32{});
  if (!(adds && high && decoder.take("sat"))) return choose(s32{});
  per_lane<then_add_saturated<multiply_24<s32, true>>>(decoder);
}

void decode_div(Decoder& decoder) {
  with_integer(decoder, decoder.take_type(),
               [&]<class T>(T) { per_lane<divide<T>>(decoder); });
}

void decode_rem(Decoder& decoder) {
  with_integer(decoder, decoder.take_type(),
               [&]<class T>(T) { per_lane<remainder<T>>(decoder); });
}

void decode_sad(Decoder& decoder) {
  with_integer(decoder, decoder.take_type(),
               [&]<class T>(T) { per_lane<sum_of_difference<T>>(decoder); });
}

template <std::uint8_t terms>
void decode_dot_product(Decoder& decoder) {
  DotProduct dot{take_signedness(decoder), take_signedness(decoder), terms, 0};
  if (terms == 2 && take_required(decoder, {"lo", "hi"}) == 1) {
    dot.first_byte_of_b = 2;
  }
  set_options(decoder, dot);
  per_lane<dot_product>(decoder);
}

constexpr Opcode opcodes[] = {
    {"add", decode_add, Dataflow::adds},
    {"sub", decode_sub, Dataflow::subtracts},
    {"neg", decode_neg},
    {"abs", decode_abs},
    {"min", decode_extreme<false>},
    {"max", decode_extreme<true>},
    {"mul", decode_multiply<false>, Dataflow::multiplies},
    {"mad", decode_multiply<true>, Dataflow::multiplies},
    {"mul24", decode_multiply_24<false>},
    {"mad24", decode_multiply_24<true>},
    {"div", decode_div},
    {"rem", decode_rem},
    {"sad", decode_sad},
    {"dp2a", decode_dot_product<2>},
    {"dp4a", decode_dot_product<4>},
};

}  // namespace

Family integer_family() { return opcodes; }

}  // namespace warpsim::machine::arithmetic
