// Running totals over a group within a warp, and the ways to combine values.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

#define __COMBINER(name, result)                                            \
  template <class Value>                                                    \
  struct name {                                                             \
    __ON_DEVICE Value operator()(Value a, Value b) const { return result; } \
  };
__COMBINER(plus, a + b)
__COMBINER(less, b < a ? b : a)
__COMBINER(greater, a < b ? b : a)
__COMBINER(bit_and, (a & b))
__COMBINER(bit_or, a | b)
__COMBINER(bit_xor, a ^ b)
#undef __COMBINER

template <class Group, class Value, class Combine = plus<Value>>
__ON_DEVICE Value inclusive_scan(const Group& group, Value value,
                                 Combine combine = {}) {
  static_assert(std::is_base_of_v<coalesced_group, Group>,
                "this needs a tile or a coalesced group");
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const Value earlier = group.shfl_up(value, distance);
    if (distance <= group.thread_rank()) value = combine(earlier, value);
  }
  return value;
}

template <class Group, class Value, class Combine = plus<Value>>
__ON_DEVICE Value exclusive_scan(const Group& group, Value value,
                                 Combine combine = {}) {
  const Value earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? Value{} : earlier;
}

}  // namespace cooperative_groups
