// The program has a malloc of its own, which also takes pages from the end of
// the memory, so ours cannot assume that its heap is all in one piece.
#include <cerrno>
#include <cstdint>

#include "api/addresses.h"

extern "C" void* sbrk(std::intptr_t increment) {
  constexpr std::uint64_t page = 1 << 16;
  static std::uint64_t next = 0, end = 0;
  const auto bytes = static_cast<std::uintptr_t>(increment);
  if (end == 0 || next + bytes > end) {
    if (const std::uint64_t top = __builtin_wasm_memory_size(0) * page;
        top != end)
      next = end = top;
    const std::uint64_t pages = (next + bytes - end + page - 1) / page;
    if (__builtin_wasm_memory_grow(0, pages) == SIZE_MAX) {
      errno = ENOMEM;
      return warpsim::api::pointer_to(UINTPTR_MAX);
    }
    end += pages * page;
  }
  next += bytes;
  return warpsim::api::pointer_to(next - bytes);
}
