#include "runtime/memory.h"

#include <algorithm>
#include <utility>

#include "machine/windows.h"
#include "runtime/errors.h"

namespace warpsim::runtime {
namespace {

// Linux places nothing here, so a run's addresses are the same each time. With
// narrow pointers the host has the lower half, and chooses its own addresses.
constexpr uint64_t window_size =
    has_narrow_pointers ? 0x7000'0000 : uint64_t{1} << 44;
constexpr uint64_t device_window =
    has_narrow_pointers ? 0x8000'0000 : 3 * window_size;
constexpr uint64_t host_window = 4 * window_size;
constexpr uint64_t max_allocation = uint64_t{1} << 40;

// A GPU maps memory 2 MiB at a time and packs allocations together, so a small
// overrun raises no error there. Nor does it here; --check reports it. Narrow
// pointers leave less to spare.
constexpr uint64_t gpu_page = has_narrow_pointers ? 32 << 10 : 2 << 20;
constexpr uint64_t slack = has_narrow_pointers ? 16 << 10 : 64 << 10;
constexpr uint64_t granule = 512;
constexpr uint64_t pool_chunk = 32 << 20;

uint64_t device_bytes(const AllocationInfo& info) {
  return info.kind == MemoryKind::device ? round_up(info.size, granule) : 0;
}

}  // namespace

void Pool::take(uint64_t bytes) {
  used += bytes;
  used_high = std::max(used_high, used);
  reserved = std::max(reserved, round_up(used, pool_chunk));
  reserved_high = std::max(reserved_high, reserved);
}

void Pool::trim_to(uint64_t bytes) {
  if (bytes < reserved) reserved = round_up(std::max(used, bytes), pool_chunk);
}

Memory::Memory(int device_count, uint64_t bytes_per_device, System& system,
               Observer& observer)
    : capacity_(bytes_per_device),
      system_(system),
      observer_(observer),
      views_(device_count),
      next_device_address_(device_window),
      next_host_address_(host_window) {
  for (int device = 0; device < device_count; ++device) create_pool(device);
}

// Goes round the window, so that a freed address stays invalid for long.
uint64_t Memory::find_room(uint64_t& cursor, uint64_t window,
                           uint64_t size) const {
  const uint64_t span = round_up(size, gpu_page) + gpu_page;
  for (bool wrapped = false;;) {
    if (cursor + span > window + window_size) {
      require(!wrapped, Error::MemoryAllocation);
      wrapped = true;
      cursor = window;
    }
    const auto next = allocations_.lower_bound(cursor);
    if (next == allocations_.end() || next->first >= cursor + span) break;
    cursor = round_up(next->first + next->second.reach.size, gpu_page);
  }
  cursor += span;
  return cursor - span + gpu_page - slack;
}

Allocation Memory::place(AllocationInfo info, bool read_only) {
  require(info.size <= max_allocation &&
              device_bytes(info) <= free_bytes(info.device),
          Error::MemoryAllocation);
  Allocation allocation;
  Region& reach = allocation.reach;
  reach.size = slack + round_up(info.size + slack, gpu_page);
  if (info.host_accessible) {
    reach.address = find_room(next_host_address_, host_window, reach.size);
  }
  allocation.pages = system_.map(reach.address, reach.size);
  require(allocation.pages != nullptr, Error::MemoryAllocation);
  if (!info.host_accessible) {
    reach.address = find_room(next_device_address_, device_window, reach.size);
  }
  reach.bytes = allocation.pages.get();
  reach.read_only = read_only;
  info.address = reach.address + slack;
  allocation.info = info;
  return allocation;
}

Allocation& Memory::allocate(AllocationInfo info, Pool* pool, bool read_only) {
  Allocation allocation = place(info, read_only);
  allocation.pool = pool;
  if (pool) pool->take(info.size);
  return add(std::move(allocation));
}

Allocation& Memory::register_host(const AllocationInfo& info, bool read_only) {
  Allocation allocation;
  allocation.info = info;
  allocation.reach = {info.address, info.size, system_.host_bytes(info.address),
                      read_only};
  return add(std::move(allocation));
}

Allocation& Memory::add(Allocation allocation) {
  Allocation& added = allocations_[allocation.reach.address];
  added = std::move(allocation);
  views_[added.info.device].used += device_bytes(added.info);
  remap(added);
  observer_.on_allocate(added.info);
  return added;
}

void Memory::queue_release(Allocation& allocation) {
  allocation.free_is_queued = true;
  views_[allocation.info.device].used -= device_bytes(allocation.info);
  if (allocation.pool) allocation.pool->used -= allocation.info.size;
}

void Memory::release(uint64_t address, OperationId by, const HostCall& call) {
  disown(std::prev(allocations_.upper_bound(address))->second, by, call);
  unmap(address);
}

void Memory::disown(Allocation& allocation, OperationId by,
                    const HostCall& call) {
  if (std::exchange(allocation.is_disowned, true)) return;
  observer_.on_free(allocation.info.address, by, call);
  if (!allocation.free_is_queued) queue_release(allocation);
}

void Memory::unmap(uint64_t address) {
  const auto found = std::prev(allocations_.upper_bound(address));
  for (int device = 0; device < std::ssize(views_); ++device) {
    set_mapped(found->second, device, false);
  }
  allocations_.erase(found);
}

Reservation::~Reservation() {
  if (memory.find(info.address)) memory.unmap(info.address);
}

std::shared_ptr<Reservation> Memory::reserve(const AllocationInfo& info,
                                             DeviceSet peers) {
  Allocation allocation = place(info, false);
  auto reservation =
      std::make_shared<Reservation>(*this, allocation.info, peers);
  allocation.reservation = reservation;
  allocation.is_vacant = true;
  allocations_[allocation.reach.address] = allocation;
  return reservation;
}

void Memory::occupy(const Reservation& reservation, const HostCall& call) {
  Allocation* allocation = find(reservation.info.address);
  if (!allocation || !std::exchange(allocation->is_vacant, false)) return;
  allocation->info.call = call;
  views_[allocation->info.device].used += device_bytes(allocation->info);
  remap(*allocation);
  observer_.on_allocate(allocation->info);
}

void Memory::vacate(const Reservation& reservation, OperationId by,
                    const HostCall& call) {
  Allocation* allocation = find(reservation.info.address);
  if (!allocation || std::exchange(allocation->is_vacant, true)) return;
  observer_.on_free(allocation->info.address, by, call);
  views_[allocation->info.device].used -= device_bytes(allocation->info);
  remap(*allocation);
}

void Memory::reset(int device, const HostCall& call) {
  std::vector<uint64_t> doomed;
  for (auto& [start, allocation] : allocations_) {
    set_mapped(allocation, device, false);
    const AllocationInfo& info = allocation.info;
    // Host code keeps the address of a __managed__ variable for good.
    const bool stays =
        info.kind == MemoryKind::variable && info.host_accessible;
    if (info.device == device && !stays) doomed.push_back(info.address);
  }
  for (const uint64_t address : doomed) {
    const Allocation* found = find(address);
    if (const auto reservation = found ? found->reservation.lock() : nullptr) {
      vacate(*reservation, 0, call);
      reservation->set_allocated(false);
      unmap(address);
    } else {
      release(address, 0, call);
    }
  }
  views_[device] = {};
  for (View& view : views_) view.peers.reset(device);
}

Allocation* Memory::find(uint64_t address) {
  const auto next = allocations_.upper_bound(address);
  if (next == allocations_.begin()) return nullptr;
  Allocation& allocation = std::prev(next)->second;
  return allocation.holds(address, 1) && !allocation.is_disowned ? &allocation
                                                                 : nullptr;
}

Allocation* Memory::find_overlap(uint64_t address, uint64_t size) {
  const auto next = allocations_.lower_bound(address + size);
  if (next == allocations_.begin()) return nullptr;
  Allocation& last = std::prev(next)->second;
  return last.reach.address + last.reach.size > address ? &last : nullptr;
}

bool Memory::is_device_address(uint64_t address) {
  return address - device_window < window_size;
}

uint64_t Memory::free_bytes(int device) const {
  return capacity_ - std::min(capacity_, views_[device].used);
}

void Memory::attach(int device, AddressSpace& space) {
  views_[device].space = &space;
  remap_all();
}

bool Memory::reaches_peer(int device, int peer) const {
  return views_[device].peers[peer];
}

void Memory::set_reaches_peer(int device, int peer, bool reaches) {
  views_[device].peers[peer] = reaches;
  remap_all();
}

bool Memory::is_visible(const Allocation& allocation, int device) const {
  const AllocationInfo& info = allocation.info;
  if (allocation.is_vacant) return false;
  if (info.host_accessible || info.device == device) return true;
  if (const auto reservation = allocation.reservation.lock())
    return reservation->peers[device];
  return allocation.pool ? allocation.pool->peers[device]
                         : reaches_peer(device, info.device);
}

void Memory::set_mapped(Allocation& allocation, int device, bool mapped) {
  AddressSpace* space = views_[device].space;
  if (!space || allocation.mapped[device] == mapped) return;
  allocation.mapped[device] = mapped;
  if (mapped) {
    space->map(allocation.reach);
  } else {
    space->unmap(allocation.reach.address);
  }
}

void Memory::remap(Allocation& allocation) {
  for (int device = 0; device < std::ssize(views_); ++device) {
    set_mapped(allocation, device, is_visible(allocation, device));
  }
}

void Memory::remap_all() {
  for (auto& [start, allocation] : allocations_) remap(allocation);
}

Pool& Memory::create_pool(int device) {
  Pool& pool = *pools_.emplace_back(std::make_unique<Pool>());
  pool.device = device;
  return pool;
}

Pool& Memory::pool(const Pool* handle) {
  const auto found =
      std::ranges::find(pools_, handle, &std::unique_ptr<Pool>::get);
  require(found != pools_.end() && !(*found)->destroyed);
  return **found;
}

void Memory::trim_pools() {
  for (const auto& pool : pools_) pool->trim_to(pool->release_threshold);
}

}  // namespace warpsim::runtime
