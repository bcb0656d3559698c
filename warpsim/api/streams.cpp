// Streams, and the host functions that run in them.
#include <algorithm>
#include <cstring>

#include "api/host_function.h"
#include "runtime/events.h"
#include "runtime/graphs/capture.h"

using namespace warpsim::api;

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

// A stream for the host to poll or to wait for.
const Stream& watched(const Call& call, cudaStream_t handle) {
  const Stream& stream = call.stream(handle);
  require_outside_capture(call, stream);
  require_safe_beside_captures(call);
  return stream;
}

// As recorded, a stream that is being captured answers few questions.
Stream& asked(const Call& call, cudaStream_t handle) {
  Stream& stream = call.stream(handle);
  if (stream.captured.capture) require_outside_capture(call, stream);
  return stream;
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
    leave_capture(call, call.stream(stream));
    call.session.streams().destroy(stream);
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  return enter(HERE, [&](const Call& call) {
    const Stream& stream = watched(call, handle);
    call.wait_for(stream.device, call.session.streams().tail(stream));
  });
}

cudaError_t cudaStreamQuery(cudaStream_t handle) {
  return enter(HERE, [&](const Call& call) {
    const Stream& stream = watched(call, handle);
    call.poll(stream.device, call.session.streams().tail(stream));
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event,
                                unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    call.stream(handle);
    invalidating_on_failure(call, handle, [&] { call.event(event); });
    require((flags & ~cudaEventWaitExternal) == 0);
    wait_in_stream(call, handle, event, flags != 0);
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream,
                                  cudaStreamCallback_t callback, void* data,
                                  unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    require(callback && flags == 0);
    call.submit(call.stream(stream), {HostFunction{[=](Error status) {
                  callback(stream, static_cast<cudaError_t>(status), data);
                }}});
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function,
                               void* data) {
  return enter(HERE, [&](const Call& call) {
    call.submit(call.stream(stream), {host_function(function, data)});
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
    out(flags) = asked(call, stream).is_non_blocking ? cudaStreamNonBlocking
                                                     : cudaStreamDefault;
  });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return enter(HERE,
               [&](const Call& call) { out(id) = asked(call, stream).id; });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return enter(HERE, [&](const Call& call) {
    out(device) = asked(call, stream).device;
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

}  // extern "C"
