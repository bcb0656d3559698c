// A kernel's registers and local memory, from its native code.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "devices/resources.h"

namespace warpsim::on_linux {

using devices::Resources;

std::optional<Resources> resources_in_cubin(std::string_view cubin,
                                            std::string_view kernel);

// A path, at which there may be nothing.
std::string find_ptxas();

// Assembles one kernel as the driver would. Empty if ptxas is not to be found
// or fails. `options` are those that nvcc stored beside the PTX.
std::optional<Resources> resources_from_ptxas(std::string_view ptx,
                                              std::string_view options,
                                              int architecture,
                                              const std::string& kernel);

}  // namespace warpsim::on_linux
