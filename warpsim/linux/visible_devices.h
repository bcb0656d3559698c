// CUDA_VISIBLE_DEVICES.
#pragma once

#include <string>
#include <vector>

namespace warpsim::on_linux {

// Those of `count` devices that the list names, in its order; all if it is
// null.
std::vector<int> devices_named(const char* list, int count);

}  // namespace warpsim::on_linux
