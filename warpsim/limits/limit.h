// What --at-most and --at-least ask for.
#pragma once

#include <string_view>

#include "limits/counts.h"

namespace warpsim::limits {

enum class Bound : std::uint8_t { at_most, at_least };

struct Limit {
  const Count* count = nullptr;
  Bound bound = Bound::at_most;
  double amount = 0;
};

// Takes "COUNT=N". Throws std::invalid_argument, with a sentence for the user.
Limit parse_limit(Bound bound, std::string_view text);

}  // namespace warpsim::limits
