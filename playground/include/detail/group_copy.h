// The copy behind each memcpy_async, shared among the threads of a group.
#pragma once

#include "../cuda_pipeline.h"

namespace cuda {

// A promise that the size and both addresses are multiples of `alignment`.
template <size_t alignment>
struct aligned_size_t {
  static constexpr size_t align = alignment;
  size_t value;
  __ON_BOTH constexpr explicit aligned_size_t(size_t size) : value(size) {}
  __ON_BOTH constexpr operator size_t() const { return value; }
};

}  // namespace cuda

namespace __cuda_detail {

template <class Size>
constexpr size_t promised_alignment = 1;
template <size_t alignment>
constexpr size_t promised_alignment<cuda::aligned_size_t<alignment>> =
    alignment;

struct LoneThread {
  static constexpr unsigned thread_rank() { return 0; }
  static constexpr unsigned size() { return 1; }
};

// What cp.async cannot copy is copied at once.
template <class Group, class Element, class Size>
__ON_DEVICE void start_copy(const Group& group, Element* to, const void* from,
                            Size size) {
  using Unit = std::conditional_t<std::is_void_v<Element>, char, Element>;
  const size_t piece =
      min(size_t{16}, max(alignof(Unit), promised_alignment<Size>));
  const size_t bytes = size;
  char* const target = (char*)to;
  const char* const source = static_cast<const char*>(from);
  if (piece >= 4 && bytes % piece == 0 && __isShared(to) && __isGlobal(from)) {
    for (size_t at = group.thread_rank() * piece; at < bytes;
         at += group.size() * piece) {
      __pipeline_memcpy_async(target + at, source + at, piece);
    }
  } else {
    for (size_t at = group.thread_rank(); at < bytes; at += group.size())
      target[at] = source[at];
  }
}

}  // namespace __cuda_detail
