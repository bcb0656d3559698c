// Gives every member of a group within a warp the total of all their values.
#pragma once

#include "scan.h"

namespace cooperative_groups {

template <unsigned count, class Parent, class Value, class Combine>
__ON_DEVICE Value reduce(const thread_block_tile<count, Parent>& tile,
                         Value value, Combine combine) {
#pragma unroll
  for (unsigned bit = count / 2; bit > 0; bit /= 2)
    value = combine(value, tile.shfl_xor(value, bit));
  return value;
}

template <class Value, class Combine>
__ON_DEVICE Value reduce(const coalesced_group& group, Value value,
                         Combine combine) {
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

}  // namespace cooperative_groups
