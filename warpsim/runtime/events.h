// Events. Their times are logical, and say nothing of a GPU's speed.
#pragma once

#include "runtime/call.h"

namespace warpsim::runtime {

void record_event(const Call& call, Handle event, Handle stream);
void wait_in_stream(const Call& call, Handle stream, Handle event);
// What must be over for the event to have happened.
std::vector<OperationId> awaited(const Event& event);
float milliseconds_between(const Call& call, Handle start, Handle end);

}  // namespace warpsim::runtime
