// Host code is compiled to call these before each load and store. They take the
// place of the page faults that WebAssembly lacks.
#include "warpsim.h"

Bounds warpsim_watched;

namespace {

// A device address is negative.
[[gnu::always_inline]] inline void touch(const void* pointer, std::size_t size,
                                         bool writes) {
  const auto address = reinterpret_cast<std::intptr_t>(pointer);
  if (address < 4096 || address - warpsim_watched.begin < warpsim_watched.size)
      [[unlikely]]
    warpsim_touch(pointer, size, writes);
}

}  // namespace

#define HOOKS(size)                                                           \
  void __sanitizer_cov_load##size(const void* at) { touch(at, size, false); } \
  void __sanitizer_cov_store##size(const void* at) { touch(at, size, true); }

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)

void* __wrap_memmove(void* to, const void* from, std::size_t size) {
  if (size == 0) return to;
  touch(from, size, false);
  touch(to, size, true);
  return __builtin_memmove(to, from, size);
}

void* __wrap_memcpy(void* to, const void* from, std::size_t size) {
  return __wrap_memmove(to, from, size);
}

void* __wrap_memset(void* to, int byte, std::size_t size) {
  if (size != 0) touch(to, size, true);
  return __builtin_memset(to, byte, size);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)
