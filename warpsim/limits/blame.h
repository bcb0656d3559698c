// Names the lines that take a count over its limit.
#pragma once

#include <string>

#include "limits/counts.h"
#include "profile/record.h"
#include "report/world.h"

namespace warpsim::limits {

// The two worst, each with its causes. Empty if no line has this count.
std::string lines_to_blame(const Count& count, const profile::Record& record,
                           report::World& world);

}  // namespace warpsim::limits
