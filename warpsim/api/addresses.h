// The program shares our memory, so its addresses are our pointers.
#pragma once

#include <cstdint>

namespace warpsim::api {

inline std::uint64_t address_of(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

template <class T = void>
T* pointer_to(std::uint64_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace warpsim::api
