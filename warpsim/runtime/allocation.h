// Allocating and freeing: what is refused, and what waits.
#pragma once

#include <initializer_list>

#include "runtime/call.h"
#include "runtime/work.h"

namespace warpsim::runtime {

// These give an address, which is 0 for a size of 0, as in CUDA.
uint64_t allocate(const Call& call, MemoryKind kind, uint64_t size);
Layout allocate_rows(const Call& call, Extent extent);
uint64_t allocate_in_order(const Call& call, uint64_t size, Pool& pool,
                           Stream& stream);
Allocation& register_host(const Call& call, uint64_t address, uint64_t size,
                          bool read_only);

// These fail unless the address is 0, or the start of one of the `kinds`.
void release(const Call& call, uint64_t address,
             std::initializer_list<MemoryKind> kinds);
void release_in_order(const Call& call, uint64_t address, Stream& stream);

void require_pools(const Call& call, int device);

}  // namespace warpsim::runtime
