// The counts that can have a limit. docs/limits.rst says what each means.
#pragma once

#include <span>
#include <string_view>

#include "limits/totals.h"

namespace warpsim::limits {

struct Count {
  std::string_view name;
  double (*value)(const Totals&) = nullptr;
  // What it says about the code if there is too much of it, or too little.
  std::string_view too_much = {}, too_little = {};
  // The profile's count that shows which lines are at fault, and its cause.
  std::uint64_t profile::Counts::* by_line = nullptr;
  std::string_view cause = {};
  Busiest Totals::* busiest = nullptr;
};

std::span<const Count> all_counts();

}  // namespace warpsim::limits
