// Names the array that an access falls in, as the kernel's author would.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "machine/events.h"

namespace warpsim::report {

using machine::AllocationInfo;
using machine::GridInfo;
using machine::Space;

struct Array {
  std::string name;  // A variable's, or "arg 0" for what a parameter points to.
  std::uint64_t address = 0;
};

class Arrays {
 public:
  void add(const AllocationInfo& allocation);
  void remove(std::uint64_t address) { allocations_.erase(address); }

  Array holding(const GridInfo& grid, Space space, std::uint64_t address) const;

 private:
  Array in_global_memory(const GridInfo& grid, std::uint64_t address) const;

  std::map<std::uint64_t, AllocationInfo> allocations_;
};

}  // namespace warpsim::report
