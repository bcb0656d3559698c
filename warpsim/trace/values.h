// The values that an access loaded or stored.
#pragma once

#include <cstdint>
#include <vector>

#include "machine/events.h"

namespace warpsim::trace {

using namespace machine;

// Lists have `elements` entries for each active lane, each the bits of a
// `type`.
struct Values {
  Type type = Type::b32;
  std::uint32_t elements = 1;
  std::vector<std::uint64_t> loaded;
  std::vector<std::uint64_t> stored;
};

// Good only during on_access, for global and shared memory.
Values values_of(const Access& access);

}  // namespace warpsim::trace
