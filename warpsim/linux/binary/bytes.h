// Bounds-checked reading of binary formats.
#pragma once

#include <cstdint>

#include <stdexcept>
#include <string_view>

namespace warpsim::on_linux {

inline std::string_view slice(std::string_view bytes, uint64_t offset,
                              uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) {
    throw std::runtime_error("the binary is truncated or damaged");
  }
  return bytes.substr(offset, size);
}

template <class T>
T read_at(std::string_view bytes, uint64_t offset) {
  T value;
  slice(bytes, offset, sizeof value)
      .copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

inline std::string_view string_at(std::string_view bytes, uint64_t offset) {
  const std::string_view rest = slice(bytes, offset, bytes.size() - offset);
  return rest.substr(0, rest.find('\0'));
}

}  // namespace warpsim::on_linux
