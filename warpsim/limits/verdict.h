// Holds a run's counts to their limits.
#pragma once

#include <span>
#include <string>

#include "limits/limit.h"
#include "profile/record.h"
#include "report/world.h"

namespace warpsim::limits {

struct Verdict {
  bool passed = true;
  // Each count beside its limit; those that fail come last, with their reasons.
  std::string text;
};

Verdict judge(std::span<const Limit> limits, Totals totals,
              const profile::Record& record, report::World& world);

}  // namespace warpsim::limits
