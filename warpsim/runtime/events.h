// Events. Their times are logical, and say nothing of a GPU's speed.
#pragma once

#include "runtime/call.h"

namespace warpsim::runtime {

// In a capture these make edges, or nodes if they are `external`.
void record_event(const Call& call, Handle event, Handle stream,
                  bool external = false);
void wait_in_stream(const Call& call, Handle stream, Handle event,
                    bool external = false);
// An event for the host to poll or to wait for.
const Event& watched_event(const Call& call, Handle event);
// What must be over for the event to have happened.
std::vector<OperationId> awaited(const Event& event);
float milliseconds_between(const Call& call, Handle start, Handle end);

}  // namespace warpsim::runtime
