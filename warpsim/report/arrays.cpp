#include "report/arrays.h"

#include <cstring>

#include "machine/names.h"

namespace warpsim::report {
namespace {

using namespace machine;

std::string variable_name(std::string_view mangled) {
  const std::string name = demangled(mangled);
  return name.substr(name.rfind(':') + 1);
}

Array in_shared_memory(const Kernel& kernel, std::uint64_t address) {
  Array array{"shared", 0};
  for (const Symbol& variable : kernel.shared_variables) {
    if (variable.address > address) break;
    array = {variable_name(variable.name), variable.address};
  }
  return array;
}

}  // namespace

void Arrays::add(const AllocationInfo& allocation) {
  allocations_[allocation.address] = allocation;
}

Array Arrays::holding(const GridInfo& grid, Space space,
                      std::uint64_t address) const {
  return space == Space::shared ? in_shared_memory(*grid.kernel, address)
                                : in_global_memory(grid, address);
}

Array Arrays::in_global_memory(const GridInfo& grid,
                               std::uint64_t address) const {
  auto next = allocations_.upper_bound(address);
  if (next == allocations_.begin()) return {"global", 0};
  const AllocationInfo& allocation = std::prev(next)->second;
  Array array{
      allocation.name.empty() ? "global" : variable_name(allocation.name),
      allocation.address};

  // Of the parameters that point into it, the closest below the access.
  bool named = false;
  for (std::size_t index = 0; const Symbol& symbol : grid.kernel->parameters) {
    std::uintptr_t pointer = 0;
    if (symbol.size == sizeof pointer) {
      std::memcpy(&pointer, &grid.parameters[symbol.address], sizeof pointer);
    }
    const bool inside = pointer - allocation.address < allocation.size;
    if (inside && (!named || (pointer <= address && pointer > array.address))) {
      array = {"arg " + std::to_string(index), pointer};
      named = true;
    }
    ++index;
  }
  return array;
}

}  // namespace warpsim::report
