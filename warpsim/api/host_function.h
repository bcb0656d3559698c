#pragma once

#include "api/entry.h"

namespace warpsim::api {

// For a stream or a node. It is skipped once the device has failed.
inline HostFunction host_function(cudaHostFn_t function, void* data) {
  require(function != nullptr);
  return {[=](Error status) {
            if (status == Error::Success) function(data);
          },
          reinterpret_cast<std::uintptr_t>(function), address_of(data)};
}

}  // namespace warpsim::api
