#pragma once

#include <cstring>
#include <vector>

#include "api/entry.h"

namespace warpsim::api {

// A kernel's arguments, from CUDA's list of pointers to them.
inline std::vector<std::byte> packed(const Kernel& kernel, void** arguments) {
  require(arguments || kernel.parameters.empty());
  std::vector<std::byte> bytes(kernel.parameter_bytes);
  for (const Symbol& parameter : kernel.parameters) {
    std::memcpy(bytes.data() + parameter.address, *arguments++, parameter.size);
  }
  return bytes;
}

}  // namespace warpsim::api
