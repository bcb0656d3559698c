// Finds the loads, and the stores, that one wide access can make together.
// clang takes a float4 apart, and leaves it to a back end to put it together
// again.
#pragma once

#include "lowering/spaces.h"

namespace lowering {

// In the order of their addresses.
using Neighbours = std::vector<const Value*>;

// Each member of a group is a key. The group stands under the one in whose
// place it can be made, and the others have an empty one.
std::unordered_map<const Value*, Neighbours> find_neighbours(
    const Value& block, const Spaces& spaces);

inline const Value& pointer_of(const Value& access) {
  return *access.operands[access.opcode == "store"];
}
inline const Type& type_accessed(const Value& access) {
  return access.opcode == "store" ? *access.operands[0]->type : *access.type;
}

}  // namespace lowering
