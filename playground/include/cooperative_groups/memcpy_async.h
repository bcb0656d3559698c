// Copies that a group starts together and waits for together.
#pragma once

#include "../cooperative_groups.h"
#include "../detail/group_copy.h"

namespace cooperative_groups {

template <class Group, class Element, class Size>
__ON_DEVICE void memcpy_async(const Group& group, Element* to,
                              const Element* from, Size bytes) {
  __cuda_detail::start_copy(group, to, from, bytes);
  __pipeline_commit();
}

// This form counts elements, and copies as many as both sides have.
template <class Group, class Element>
__ON_DEVICE void memcpy_async(const Group& group, Element* to, size_t room,
                              const Element* from, size_t count) {
  cooperative_groups::memcpy_async(group, to, from,
                                   ::min(room, count) * sizeof(Element));
}

template <unsigned pending, class Group>
__ON_DEVICE void wait_prior(const Group& group) {
  __pipeline_wait_prior(pending);
  group.sync();
}

template <class Group>
__ON_DEVICE void wait(const Group& group) {
  wait_prior<0>(group);
}

}  // namespace cooperative_groups
