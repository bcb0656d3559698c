// The cudaMemcpy and cudaMemset families.
#include "api/transfers.h"

using namespace warpsim::api;

namespace {

void copy_2d(const Call& call, Layout to, Layout from, size_t width,
             size_t height, cudaMemcpyKind kind, Timing timing) {
  if (height != 0) {
    require_pitch(call, width, std::min(to.pitch, from.pitch),
                  height > 1 ? Error::InvalidPitchValue : Error::InvalidValue);
  }
  copy(call, to, from, {width, height, 1}, direction_of(kind), timing);
}

template <class Parameters>
void copy_3d(const Call& call, const Parameters& p, Direction direction,
             Timing timing) {
  const Extent extent = checked_extent(call, p);
  if (extent.is_empty()) return;
  copy(call, at(p.dstPtr, p.dstPos), at(p.srcPtr, p.srcPos), extent, direction,
       timing);
}

Direction between(const Call& call, int device, int peer) {
  call.session.require_device(device);
  call.session.require_device(peer);
  return Direction::device_to_device;
}

}  // namespace

extern "C" {

cudaError_t cudaMemcpy(void* to, const void* from, size_t size,
                       cudaMemcpyKind kind) {
  return enter(HERE, [&](const Call& call) {
    copy(call, at(to), at(from), {size, 1, 1}, direction_of(kind), blocking);
  });
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size,
                            cudaMemcpyKind kind, cudaStream_t stream) {
  return enter(HERE, [&](const Call& call) {
    copy(call, at(to), at(from), {size, 1, 1}, direction_of(kind),
         async_in(stream));
  });
}

cudaError_t cudaMemcpyBatchAsync(void* const* to, const void* const* from,
                                 const size_t* sizes, size_t count,
                                 cudaMemcpyAttributes*, size_t*, size_t,
                                 cudaStream_t stream) {
  return enter(HERE, [&](const Call& call) {
    require(to && from && sizes && count > 0);
    for (size_t i = 0; i < count; ++i) {
      copy(call, at(to[i]), at(from[i]), {sizes[i], 1, 1}, Direction::any,
           async_in(stream));
    }
  });
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from,
                         size_t from_pitch, size_t width, size_t height,
                         cudaMemcpyKind kind) {
  return enter(HERE, [&](const Call& call) {
    copy_2d(call, at(to, to_pitch), at(from, from_pitch), width, height, kind,
            blocking);
  });
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from,
                              size_t from_pitch, size_t width, size_t height,
                              cudaMemcpyKind kind, cudaStream_t stream) {
  return enter(HERE, [&](const Call& call) {
    copy_2d(call, at(to, to_pitch), at(from, from_pitch), width, height, kind,
            async_in(stream));
  });
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* p) {
  return enter(HERE, [&](const Call& call) {
    copy_3d(call, out(p), direction_of(out(p).kind), blocking);
  });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* p, cudaStream_t stream) {
  return enter(HERE, [&](const Call& call) {
    copy_3d(call, out(p), direction_of(out(p).kind), async_in(stream));
  });
}

cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from,
                           int from_device, size_t size) {
  return enter(HERE, [&](const Call& call) {
    copy(call, at(to), at(from), {size, 1, 1},
         between(call, to_device, from_device), blocking);
  });
}

cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from,
                                int from_device, size_t size,
                                cudaStream_t stream) {
  return enter(HERE, [&](const Call& call) {
    copy(call, at(to), at(from), {size, 1, 1},
         between(call, to_device, from_device), async_in(stream));
  });
}

cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms* p) {
  return enter(HERE, [&](const Call& call) {
    copy_3d(call, out(p), between(call, out(p).dstDevice, out(p).srcDevice),
            blocking);
  });
}

cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms* p,
                                  cudaStream_t stream) {
  return enter(HERE, [&](const Call& call) {
    copy_3d(call, out(p), between(call, out(p).dstDevice, out(p).srcDevice),
            async_in(stream));
  });
}

cudaError_t cudaMemset(void* to, int value, size_t size) {
  return enter(HERE, [&](const Call& call) {
    fill(call, at(to), value, {size, 1, 1}, blocking);
  });
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t size,
                            cudaStream_t stream) {
  return enter(HERE, [&](const Call& call) {
    fill(call, at(to), value, {size, 1, 1}, async_in(stream));
  });
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width,
                         size_t height) {
  return enter(HERE, [&](const Call& call) {
    fill(call, at(to, pitch), value, {width, height, 1}, blocking);
  });
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width,
                              size_t height, cudaStream_t stream) {
  return enter(HERE, [&](const Call& call) {
    fill(call, at(to, pitch), value, {width, height, 1}, async_in(stream));
  });
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
  return enter(HERE, [&](const Call& call) {
    fill(call, at(to), value, extent_of(extent), blocking);
  });
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent,
                              cudaStream_t stream) {
  return enter(HERE, [&](const Call& call) {
    fill(call, at(to), value, extent_of(extent), async_in(stream));
  });
}

}  // extern "C"
