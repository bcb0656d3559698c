#pragma once

#include "runtime/call.h"

namespace warpsim::web {

// The PTX of each source. If they are linked, as with -rdc, one may use
// another.
void set_device_code(std::vector<std::string> units, bool are_linked);
// Host code reads them with no call, so they cannot wait for one.
void initialise_managed_variables(const runtime::Call& call);

}  // namespace warpsim::web
