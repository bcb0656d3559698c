// Formats a kernel's printf as CUDA does.
#pragma once

#include <cstdint>
#include <string>

#include "machine/host.h"

namespace warpsim::machine {

// One thread's view of memory, by generic address.
class ThreadMemory {
 public:
  virtual ~ThreadMemory() = default;
  // Up to 8 bytes.
  virtual std::uint64_t read(std::uint64_t address, unsigned size) = 0;
  virtual std::string read_string(std::uint64_t address) = 0;
};

// `arguments` is the address of the buffer that nvcc packs them into.
PrintfCall format_printf(ThreadMemory& memory, std::uint64_t format,
                         std::uint64_t arguments);

}  // namespace warpsim::machine
