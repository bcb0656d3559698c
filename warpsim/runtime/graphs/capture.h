// Capturing the work of streams as a graph, and the calls that this forbids.
// The errors, and which of them invalidate a capture, are as recorded.
#pragma once

#include "runtime/call.h"

namespace warpsim::runtime {

// With no graph, the capture makes one.
void begin_capture(const Call& call, Stream& stream, CaptureMode mode,
                   Graph* graph, std::span<const Link> dependencies);
// Unless it `is_wanted`, a graph that the capture made is destroyed.
Handle end_capture(const Call& call, Stream& stream, bool is_wanted);
// The stream's capture, or null.
const Capture* capture_of(const Call& call, const Stream& stream);

// These are for a stream that is being captured.
void capture_work(const Call& call, Stream& stream, Action action);
void capture_record(const Call& call, Stream& stream, Handle event,
                    bool external);
std::vector<Link> capture_dependencies(const Call& call, const Stream& stream);
void update_capture_dependencies(Stream& stream, std::span<const Link> nodes,
                                 bool replaces);
// The stream or the event is in a capture, or both are.
void capture_wait(const Call& call, Stream& stream, Handle event,
                  bool external);

// These do nothing to a stream that is in no capture.
void invalidate_capture(const Stream& stream);
// A launch or a wait that fails does so, though a copy does not.
template <class Attempt>
void invalidating_on_failure(const Call& call, Handle stream,
                             const Attempt& attempt) {
  try {
    attempt();
  } catch (const ApiError&) {
    invalidate_capture(call.stream(stream));
    throw;
  }
}
void leave_capture(const Call& call, Stream& stream);

// These fail, and invalidate the captures that are in the way.
void require_outside_capture(const Call& call, const Stream& stream);
void require_outside_capture(const Call& call, const Event& event);
void require_no_capture_on_device(const Call& call);
// For a call that a graph would not repeat, such as cudaMalloc.
void require_safe_beside_captures(const Call& call);

}  // namespace warpsim::runtime
