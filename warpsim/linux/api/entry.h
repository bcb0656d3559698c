// The frame around every entry point: the lock, the thread's current device and
// last error, and the turning of exceptions into error codes.
#pragma once

#include <cuda_runtime_api.h>

#include "linux/addresses.h"
#include "linux/process.h"
#include "runtime/call.h"

namespace warpsim::on_linux {

using runtime::require;
inline void require(bool condition, cudaError_t code) {
  require(condition, static_cast<Error>(code));
}

// The target of an output parameter.
template <class T>
T& out(T* pointer) {
  require(pointer != nullptr);
  return *pointer;
}

inline Dim3 to_dim3(dim3 size) { return {size.x, size.y, size.z}; }

ThreadState& this_thread();

cudaError_t enter(HostCall origin,
                  const std::function<void(const Call&)>& body);

}  // namespace warpsim::on_linux

// An entry point's body is `return enter(HERE, [&](const Call& call) {...});`.
#define HERE (warpsim::machine::HostCall{__func__, __builtin_return_address(0)})
