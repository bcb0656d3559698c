// Launching a graph, which queues an operation for each node.
#pragma once

#include "runtime/call.h"

namespace warpsim::runtime {

void launch_graph(const Call& call, Handle executable, Handle stream);
// There is nothing to send ahead, but its allocations are given room.
void upload_graph(const Call& call, Handle executable, Handle stream);

}  // namespace warpsim::runtime
