// The program shares this process, so its addresses are our pointers.
#pragma once

#include <cstdint>

namespace warpsim::on_linux {

inline std::uint64_t address_of(const void* pointer) {
  return reinterpret_cast<std::uint64_t>(pointer);
}

template <class T = void>
T* pointer_to(std::uint64_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace warpsim::on_linux
