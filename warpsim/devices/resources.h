// What a kernel needs of the hardware. PTX does not say; native code does.
#pragma once

#include <cstdint>

namespace warpsim::devices {

struct Resources {
  std::uint32_t registers = 0;
  std::uint32_t local_bytes = 0;
};

}  // namespace warpsim::devices
