#pragma once

#include "runtime/call.h"

namespace warpsim::web {

// As with -rdc, the device code of one file may use another's.
void link_device_code();
// Host code reads them with no call, so they cannot wait for one.
void initialise_managed_variables(const runtime::Call& call);

}  // namespace warpsim::web
