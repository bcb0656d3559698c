// Streams, and the host functions that run in them.
#include <algorithm>
#include <cstring>

#include "linux/api/entry.h"
#include "runtime/events.h"

using namespace warpsim::on_linux;

namespace {

void create(const Call& call, cudaStream_t* result, unsigned flags,
            int priority) {
  const int device = call.device().index();
  require(result && (flags & ~cudaStreamNonBlocking) == 0);
  const auto greatest =
      static_cast<int>(call.profile().rules.greatest_stream_priority);
  *result = pointer_to<CUstream_st>(
      call.session.streams()
          .create(device, flags != 0, std::clamp(priority, greatest, 0))
          .number);
}

void submit_host_function(const Call& call, cudaStream_t stream,
                          std::function<void(Error)> function) {
  call.submit(call.stream(stream), {HostFunction{std::move(function)}});
}

}  // namespace

extern "C" {

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithPriority(stream, cudaStreamDefault, 0);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, 0);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags,
                                         int priority) {
  return enter(
      HERE, [&](const Call& call) { create(call, stream, flags, priority); });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return enter(HERE, [&](const Call& call) {
    call.stream(stream);
    call.session.streams().destroy(stream);
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  return enter(HERE, [&](const Call& call) {
    const Stream& stream = call.stream(handle);
    call.wait_for(stream.device, call.session.streams().tail(stream));
  });
}

cudaError_t cudaStreamQuery(cudaStream_t handle) {
  return enter(HERE, [&](const Call& call) {
    const Stream& stream = call.stream(handle);
    call.poll(stream.device, call.session.streams().tail(stream));
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event,
                                unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    call.stream(handle);
    call.event(event);
    require((flags & ~cudaEventWaitExternal) == 0);
    wait_in_stream(call, handle, event);
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream,
                                  cudaStreamCallback_t callback, void* data,
                                  unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    require(callback && flags == 0);
    submit_host_function(call, stream, [=](Error status) {
      callback(stream, static_cast<cudaError_t>(status), data);
    });
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function,
                               void* data) {
  return enter(HERE, [&](const Call& call) {
    require(function != nullptr);
    submit_host_function(call, stream, [=](Error status) {
      if (status == Error::Success) function(data);
    });
  });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return enter(HERE, [&](const Call& call) {
    if (least) *least = 0;
    if (greatest) {
      *greatest =
          static_cast<int>(call.profile().rules.greatest_stream_priority);
    }
  });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return enter(HERE, [&](const Call& call) {
    out(priority) = call.stream(stream).priority;
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return enter(HERE, [&](const Call& call) {
    out(flags) = call.stream(stream).is_non_blocking ? cudaStreamNonBlocking
                                                     : cudaStreamDefault;
  });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return enter(HERE,
               [&](const Call& call) { out(id) = call.stream(stream).id; });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return enter(HERE, [&](const Call& call) {
    out(device) = call.stream(stream).device;
  });
}

// Attributes tune caches and waiting. They are kept, and change nothing.
cudaError_t cudaStreamSetAttribute(cudaStream_t stream,
                                   cudaLaunchAttributeID id,
                                   const cudaLaunchAttributeValue* value) {
  return enter(HERE, [&](const Call& call) {
    auto& kept = call.stream(stream).attributes[id];
    static_assert(sizeof kept == sizeof *value);
    std::memcpy(kept.data(), &out(value), sizeof kept);
  });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t handle,
                                   cudaLaunchAttributeID id,
                                   cudaLaunchAttributeValue* value) {
  return enter(HERE, [&](const Call& call) {
    Stream& stream = call.stream(handle);
    std::memcpy(&out(value), stream.attributes[id].data(), sizeof *value);
    if (id == cudaLaunchAttributePriority) value->priority = stream.priority;
  });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
  return enter(HERE, [&](const Call& call) {
    call.stream(to).attributes = call.stream(from).attributes;
  });
}

// Libraries ask. No capture can begin, so the answer is always no.
cudaError_t cudaStreamIsCapturing(cudaStream_t stream,
                                  cudaStreamCaptureStatus* status) {
  return enter(HERE, [&](const Call& call) {
    call.stream(stream);
    out(status) = cudaStreamCaptureStatusNone;
  });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream,
                                     cudaStreamCaptureStatus* status,
                                     unsigned long long*, cudaGraph_t*,
                                     const cudaGraphNode_t**,
                                     const cudaGraphEdgeData**, size_t*) {
  return cudaStreamIsCapturing(stream, status);
}

}  // extern "C"
