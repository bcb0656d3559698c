// Errors, versions, and the calls that are for a profiler's benefit.
#include <utility>

#include "api/entry.h"
#include "api/error_texts.h"

using namespace warpsim::api;

namespace {

cudaError_t note_read(Error error) {
  if (error != Error::Success) note_error_read();
  return static_cast<cudaError_t>(error);
}

}  // namespace

extern "C" {

cudaError_t cudaGetLastError() {
  return note_read(std::exchange(this_thread().last_error, Error::Success));
}

cudaError_t cudaPeekAtLastError() {
  return note_read(this_thread().last_error);
}

const char* cudaGetErrorName(cudaError_t error) { return error_name(error); }

const char* cudaGetErrorString(cudaError_t error) {
  return error_string(error);
}

cudaError_t cudaRuntimeGetVersion(int* version) {
  if (!version) return enter(HERE, [](const Call&) { require(false); });
  *version = CUDART_VERSION;  // Even with no device.
  return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int* version) {
  return cudaRuntimeGetVersion(version);
}

cudaError_t cudaProfilerStart() {
  return enter(HERE, [](const Call& call) { call.device(); });
}

cudaError_t cudaProfilerStop() { return cudaProfilerStart(); }

// It only fills a structure, so the refusal comes at the call that uses it.
cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

}  // extern "C"
