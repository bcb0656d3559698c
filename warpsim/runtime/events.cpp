#include "runtime/events.h"

#include "runtime/graphs/capture.h"

namespace warpsim::runtime {

void record_event(const Call& call, Handle handle, Handle stream_handle,
                  bool external) {
  Stream& stream = call.stream(stream_handle);
  require(call.event(handle).device == stream.device,
          Error::InvalidResourceHandle);
  if (stream.captured.capture)
    return capture_record(call, stream, handle, external);
  require(!external, Error::IllegalState);
  const auto time = std::make_shared<Time>();
  const OperationId id = call.submit(stream, {Marker{time}});
  Event& event = call.event(handle);
  event.record = id;
  event.time = time;
  event.captured = {};
}

void wait_in_stream(const Call& call, Handle handle, Handle event,
                    bool external) {
  Stream& stream = call.stream(handle);
  require(!external || stream.captured.capture, Error::IllegalState);
  if (stream.captured.capture || call.event(event).captured.capture)
    return capture_wait(call, stream, event, external);
  const OperationId record = call.event(event).record;
  if (record != 0) call.submit(stream, {Marker{}, {record}});
}

const Event& watched_event(const Call& call, Handle handle) {
  const Event& event = call.event(handle);
  require_outside_capture(call, event);
  require_safe_beside_captures(call);
  return event;
}

std::vector<OperationId> awaited(const Event& event) {
  if (event.record == 0) return {};
  return {event.record};
}

float milliseconds_between(const Call& call, Handle start_handle,
                           Handle end_handle) {
  // Copies, since another thread may destroy the events during the poll.
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
  const Event start = call.event(start_handle), end = call.event(end_handle);
  for (const Event* event : {&start, &end}) {
    if (const auto& capture = event->captured.capture)
      throw ApiError{capture->is_active() ? Error::CapturedEvent
                                          : Error::InvalidValue};
  }
  require(start.record != 0 && end.record != 0 && start.device == end.device &&
              start.is_timed && end.is_timed,
          Error::InvalidResourceHandle);
  call.poll(start.device, {start.record, end.record});
  return static_cast<float>(static_cast<int64_t>(*end.time - *start.time)) /
         1e6F;
}

}  // namespace warpsim::runtime
