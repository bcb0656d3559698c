// The frame around every entry point: the lock, the thread's current device and
// last error, and the turning of exceptions into error codes.
#pragma once

#include <cuda_runtime_api.h>

#include "api/addresses.h"
#include "runtime/call.h"

namespace warpsim::api {

using namespace runtime;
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

// linux/ and web/ each define the rest.
ThreadState& this_thread();

cudaError_t enter(HostCall origin,
                  const std::function<void(const Call&)>& body);

// The program has been told of its last error.
void note_error_read();
// Which of the simulated devices the program knows by this index.
int physical_device(int device);

// WebAssembly hides its return addresses.
#if defined(__wasm__)
#define WARPSIM_CALLER nullptr
#else
#define WARPSIM_CALLER __builtin_return_address(0)
#endif

}  // namespace warpsim::api

// An entry point's body is `return enter(HERE, [&](const Call& call) {...});`.
#define HERE (warpsim::machine::HostCall{__func__, WARPSIM_CALLER})
