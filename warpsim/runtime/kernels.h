// Finding a kernel, and how many of its blocks an SM holds.
#pragma once

#include "devices/occupancy.h"
#include "runtime/call.h"

namespace warpsim::runtime {

using devices::BlockNeeds;

// A kernel is named by the address of its host stub.
LoadedKernel& kernel_on(const Call& call, Device& device, uint64_t stub);
LoadedKernel& kernel_at(const Call& call, uint64_t stub);

// Leaves registers out, since counting them may take a run of ptxas.
BlockNeeds needs_of(const LoadedKernel& kernel, uint64_t threads,
                    uint64_t dynamic_shared_bytes);
int occupancy(const Call& call, LoadedKernel& kernel, int threads,
              size_t dynamic_shared_bytes);
int max_threads(const Call& call, LoadedKernel& kernel);

}  // namespace warpsim::runtime
