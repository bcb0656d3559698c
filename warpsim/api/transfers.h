// CUDA's ways to describe a copy, in the runtime's terms.
#pragma once

#include "api/entry.h"
#include "runtime/transfer.h"

namespace warpsim::api {

static_assert(cudaMemcpyHostToDevice == 1 && cudaMemcpyDeviceToHost == 2 &&
              cudaMemcpyDeviceToDevice == 3 && cudaMemcpyDefault == 4);

inline Direction direction_of(cudaMemcpyKind kind) {
  return static_cast<Direction>(kind);
}

inline Extent extent_of(cudaExtent extent) {
  return {extent.width, extent.height, extent.depth};
}

inline Layout at(const void* pointer, size_t pitch = 0) {
  return {address_of(pointer), pitch, 0};
}

inline Layout at(const cudaPitchedPtr& box, cudaPos position = {}) {
  const uint64_t slice = box.pitch * box.ysize;
  return {address_of(box.ptr) + position.x + position.y * box.pitch +
              position.z * slice,
          box.pitch, slice};
}

// Checks a cudaMemcpy3DParms or a cudaMemcpy3DPeerParms, and gives its extent.
template <class Parameters>
Extent checked_extent(const Call& call, const Parameters& p) {
  if (p.srcArray || p.dstArray) call.refuse("a CUDA array");
  const Extent extent = extent_of(p.extent);
  if (extent.is_empty()) return extent;
  require_pitch(call, extent.width, std::min(p.srcPtr.pitch, p.dstPtr.pitch),
                Error::InvalidPitchValue);
  if (extent.depth != 1 &&
      extent.height > std::min(p.srcPtr.ysize, p.dstPtr.ysize)) {
    call.reject(
        Error::InvalidValue,
        "It has more rows than the ysize of a cudaPitchedPtr.",
        "Set each ysize to the number of rows in one slice of its array.");
  }
  return extent;
}

}  // namespace warpsim::api
