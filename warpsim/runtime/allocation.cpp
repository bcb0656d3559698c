#include "runtime/allocation.h"

#include <algorithm>

#include "runtime/graphs/capture.h"
#include "runtime/graphs/nodes.h"

namespace warpsim::runtime {
namespace {

AllocationInfo request(const Call& call, MemoryKind kind, uint64_t size,
                       int device) {
  require_safe_beside_captures(call);
  return {0, size, kind, device, {}, kind != MemoryKind::device, call.origin};
}

uint64_t grant(const Call& call, const AllocationInfo& info,
               Pool* pool = nullptr) {
  return info.size == 0 ? 0 : call.memory().allocate(info, pool).info.address;
}

Allocation& to_be_freed(const Call& call, uint64_t address,
                        std::initializer_list<MemoryKind> kinds) {
  Allocation* found = call.memory().find(address);
  if (!found || found->info.address != address || found->free_is_queued ||
      found->awaits_its_graph() ||
      std::ranges::count(kinds, found->info.kind) == 0) {
    call.session.observer().on_free_refused(address, call.origin);
    throw ApiError{Error::InvalidValue};
  }
  return *found;
}

}  // namespace

uint64_t allocate(const Call& call, MemoryKind kind, uint64_t size) {
  return grant(call, request(call, kind, size, call.device().index()));
}

Layout allocate_rows(const Call& call, Extent extent) {
  AllocationInfo info =
      request(call, MemoryKind::device, 0, call.device().index());
  info.row_bytes = extent.width;
  info.pitch =
      round_up(extent.width, call.profile()[attribute::TextureAlignment]);
  uint64_t slice = 0;
  require(info.pitch >= extent.width &&
              !__builtin_mul_overflow(info.pitch, extent.height, &slice) &&
              !__builtin_mul_overflow(slice, extent.depth, &info.size),
          Error::MemoryAllocation);
  return {grant(call, info), info.pitch, slice};
}

uint64_t allocate_in_order(const Call& call, uint64_t size, Pool& pool,
                           Stream& stream) {
  require_pools(call, pool.device);
  if (stream.captured.capture) {
    if (size == 0) return 0;
    const Allocate node =
        allocation_after(call, capture_dependencies(call, stream), size,
                         pool.device, pool.peers);
    capture_work(call, stream, node);
    return node.reservation->info.address;
  }
  require_outside_capture(call, stream);
  require(pool.max_size == 0 || size <= pool.max_size - pool.used,
          Error::MemoryAllocation);
  AllocationInfo info = request(call, MemoryKind::device, size, pool.device);
  info.is_stream_ordered = true;
  const uint64_t address = grant(call, info, &pool);
  call.submit(stream, {});
  return address;
}

Allocation& register_host(const Call& call, uint64_t address, uint64_t size,
                          bool read_only) {
  AllocationInfo info =
      request(call, MemoryKind::registered, size, call.device().index());
  info.address = address;
  require(address != 0 && address + size > address &&
          !Memory::is_device_address(address));
  if (const Allocation* other = call.memory().find_overlap(address, size)) {
    require(other->info.kind == MemoryKind::registered);
    throw ApiError{Error::HostMemoryAlreadyRegistered};
  }
  return call.memory().register_host(info, read_only);
}

// CUDA waits for the work that may still use the memory, unless a pool gave it.
void release(const Call& call, uint64_t address,
             std::initializer_list<MemoryKind> kinds) {
  const int current = call.device().index();
  require_safe_beside_captures(call);
  if (address == 0) return;
  Allocation& allocation = to_be_freed(call, address, kinds);
  if (const auto reservation = allocation.reservation.lock()) {
    // Its allocation may still be queued. The host learns nothing by this wait.
    call.session.run_until_over(
        call.session.streams().tail(reservation->info.device));
    reservation->set_allocated(false);
    return call.memory().vacate(*reservation, 0, call.origin);
  }
  if (allocation.info.is_stream_ordered)
    return call.session.free_without_waiting(allocation, call.origin);
  const int owner = allocation.info.device;
  call.wait_for_device(owner);
  if (owner != current) call.wait_for_device(current);
  call.memory().release(to_be_freed(call, address, kinds).info.address, 0,
                        call.origin);
}

void release_in_order(const Call& call, uint64_t address, Stream& stream) {
  if (address == 0) return;
  if (const auto& capture = stream.captured.capture)
    return capture_work(call, stream, free_in(call, *capture->graph, address));
  require_outside_capture(call, stream);
  require_safe_beside_captures(call);
  Allocation& allocation =
      to_be_freed(call, address, {MemoryKind::device, MemoryKind::managed});
  require(!allocation.info.host_accessible, Error::NotSupported);
  const auto reservation = allocation.reservation.lock();
  if (reservation) {
    reservation->set_allocated(false);
  } else {
    call.memory().queue_release(allocation);
  }
  call.submit(stream, {Free{address, call.origin, reservation}});
}

void require_pools(const Call& call, int device) {
  call.session.require_device(device);
  require(call.profile()[attribute::MemoryPoolsSupported], Error::NotSupported);
}

}  // namespace warpsim::runtime
