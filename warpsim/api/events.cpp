// The cudaEvent family.
#include "runtime/events.h"

#include "api/entry.h"

using namespace warpsim::api;

extern "C" {

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    constexpr unsigned known =
        cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess;
    const int device = call.device().index();
    require(event && (flags & ~known) == 0);
    require(!(flags & cudaEventInterprocess) ||
            (flags & cudaEventDisableTiming));
    *event = pointer_to<CUevent_st>(
        call.session.streams()
            .create_event(device, !(flags & cudaEventDisableTiming))
            .number);
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return enter(HERE, [&](const Call& call) {
    call.event(event);
    call.session.streams().destroy_event(event);
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return enter(HERE,
               [&](const Call& call) { record_event(call, event, stream); });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream,
                                     unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    require((flags & ~cudaEventRecordExternal) == 0);
    record_event(call, event, stream, flags != 0);
  });
}

cudaError_t cudaEventQuery(cudaEvent_t handle) {
  return enter(HERE, [&](const Call& call) {
    const Event& event = watched_event(call, handle);
    call.poll(event.device, awaited(event));
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t handle) {
  return enter(HERE, [&](const Call& call) {
    const Event& event = watched_event(call, handle);
    call.wait_for(event.device, awaited(event));
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start_handle,
                                 cudaEvent_t end_handle) {
  return enter(HERE, [&](const Call& call) {
    require(milliseconds != nullptr);
    *milliseconds = milliseconds_between(call, start_handle, end_handle);
  });
}

}  // extern "C"
