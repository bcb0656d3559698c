// What the two halves of cvt share.
#pragma once

#include <algorithm>

#include "machine/arithmetic/families.h"

namespace warpsim::machine::arithmetic {

// The nearest value that an integer of this kind can hold.
inline u64 saturated(s128 value, u32 width, bool with_sign) {
  const s128 highest = low_ones(with_sign ? width - 1 : width);
  const s128 lowest = with_sign ? -highest - 1 : 0;
  return static_cast<u64>(std::clamp(value, lowest, highest));
}

// Decodes a cvt of pairs, of 8-bit floats or to tf32; false for any other.
bool decode_packed_conversion(Decoder& decoder);

}  // namespace warpsim::machine::arithmetic
