// Which lines matter most, and why.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "profile/record.h"

namespace warpsim::profile {

struct Cause {
  std::string_view count;  // The one that it explains, as in named_counts.
  std::uint64_t waste = 0;
  std::string sentence;
};

struct Finding {
  const Place* place = nullptr;
  const Line* line = nullptr;
  Counts counts;
  std::uint64_t waste = 0;    // The sum of its causes'.
  std::vector<Cause> causes;  // The most wasteful first.
};

// Every line that ran: by waste, and then by traffic.
std::vector<Finding> findings_in(const KernelRecord& kernel);

}  // namespace warpsim::profile
