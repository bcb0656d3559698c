#pragma once

#include <string>

namespace warpsim::api {

// The 16 bytes of cudaDeviceProp::uuid.
inline std::string uuid_of(int device) {
  std::string bytes = "warpsim " + std::to_string(device);
  bytes.resize(16);
  return bytes;
}

}  // namespace warpsim::api
