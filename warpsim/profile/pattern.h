// How the lanes of one request lie in memory.
#pragma once

#include <compare>
#include <cstdint>

#include "report/requests.h"

namespace warpsim::profile {

struct Pattern {
  enum class Form : std::uint8_t {
    misaligned,      // Together they fill a range that straddles sectors.
    strided,         // Each is `step` bytes from the one before.
    mostly_strided,  // At least three in four are.
    runs,            // So it is within `run` lanes; runs are `jump` apart.
    scattered,
    varied,  // Stands for many that were not kept apart.
  };
  Form form = Form::scattered;
  std::int64_t step = 0;
  std::uint32_t run = 0;
  std::int64_t jump = 0;

  auto operator<=>(const Pattern&) const = default;
};

// For a request that costs more than it need. Inactive lanes are passed over.
Pattern pattern_of(const report::Request& request, machine::Space space);

}  // namespace warpsim::profile
