// Faults that end a kernel on a GPU too, other than a bad access.
#pragma once

#include "checks/context.h"

namespace warpsim::checks {

/// Says what a plain run would, unless another check has reported the fault.
void report_ending(Context& context, const Fault& fault);

}  // namespace warpsim::checks
