// Packs PTX's thousands of short-lived registers into a frame small enough to
// stay in the CPU's cache.
#pragma once

#include <vector>

#include "machine/decoding/control_flow.h"
#include "machine/kernel.h"

namespace warpsim::machine {

// Before, the offset of each operand in the frame's bank indexes `widths`.
void allocate_registers(Function& function, const std::vector<Width>& widths,
                        const ControlFlow& flow);

}  // namespace warpsim::machine
