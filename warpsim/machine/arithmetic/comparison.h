// A comparison is the set of outcomes that make it true.
#pragma once

#include <array>

#include "machine/arithmetic/families.h"

namespace warpsim::machine::arithmetic {

enum Outcome : std::uint8_t { less = 1, equal = 2, greater = 4, unordered = 8 };

template <class T>
u32 outcome_of(T a, T b) {
  if constexpr (std::is_floating_point_v<T>) {
    return a < b ? less : a == b ? equal : a > b ? greater : unordered;
  } else {
    return a < b ? less : a == b ? equal : greater;
  }
}

inline std::uint8_t take_comparison(Decoder& decoder) {
  // Names for unsigned integers alone.
  if (const auto index = decoder.take_one_of({"lo", "ls", "hi", "hs"})) {
    constexpr std::array<std::uint8_t, 4> sets{less, less | equal, greater,
                                               greater | equal};
    return sets[*index];
  }
  // In the order of their sets, from 1.
  return static_cast<std::uint8_t>(
      1 +
      take_required(decoder, {"lt", "eq", "le", "gt", "ne", "ge", "num", "nan",
                              "ltu", "equ", "leu", "gtu", "neu", "geu"}));
}

}  // namespace warpsim::machine::arithmetic
