// Every allocation of every device, in one address space.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "machine/address_space.h"
#include "runtime/system.h"

namespace warpsim::runtime {

using DeviceSet = std::bitset<devices::max_devices>;

constexpr uint64_t round_up(uint64_t value, uint64_t unit) {
  return (value + unit - 1) / unit * unit;
}

// What cudaMallocAsync draws on. Only the accounts are real: nothing is reused.
struct Pool {
  int device = 0;
  DeviceSet peers;
  uint64_t used = 0, used_high = 0;
  uint64_t reserved = 0, reserved_high = 0;
  uint64_t release_threshold = 0;
  uint64_t max_size = 0;  // 0 for no limit
  std::map<int, int> reuse_policies;
  bool destroyed = false;

  void take(uint64_t bytes);
  void trim_to(uint64_t bytes);
};

class Memory;

// An address that a graph's node allocates anew at each launch. It lasts while
// a node or an operation names it, or the program has yet to free it.
struct Reservation : std::enable_shared_from_this<Reservation> {
  Reservation(Memory& memory, const AllocationInfo& info, DeviceSet peers)
      : memory(memory), info(info), peers(peers) {}
  ~Reservation();

  // As it will be when the work that is queued has run.
  bool is_allocated() const { return self_ != nullptr; }
  void set_allocated(bool is) { self_ = is ? shared_from_this() : nullptr; }

  Memory& memory;
  AllocationInfo info;
  DeviceSet peers;
  // The handles of its graph, and of the latest node that was made to free it.
  std::uintptr_t graph = 0, freed_by = 0;

 private:
  std::shared_ptr<Reservation> self_;
};

struct Allocation {
  AllocationInfo info;
  Region reach;        // What kernels can touch: a little more than was asked.
  unsigned flags = 0;  // Of cudaHostAlloc or cudaHostRegister.
  Pool* pool = nullptr;
  bool free_is_queued = false;
  bool is_disowned = false;
  std::weak_ptr<Reservation> reservation;
  bool is_vacant = false;  // Reserved, and for now out of the reach of kernels.
  DeviceSet mapped;
  std::shared_ptr<std::byte> pages;  // Null for registered memory.

  // Whether it is a graph's, and will not be allocated when queued work has
  // run.
  bool awaits_its_graph() const {
    const auto reserved = reservation.lock();
    return reserved && !reserved->is_allocated();
  }
  bool is_host_memory() const {
    return info.kind == MemoryKind::pinned ||
           info.kind == MemoryKind::registered;
  }
  bool holds(uint64_t address, uint64_t size) const {
    return Region{info.address, info.size}.holds(address, size);
  }
  std::byte* bytes_at(uint64_t address) const {
    return reach.bytes + (address - reach.address);
  }
};

// Device memory has addresses at which this process has nothing mapped, so host
// code that follows a device pointer faults as it does beside a real GPU.
class Memory {
 public:
  Memory(int device_count, uint64_t bytes_per_device, System& system,
         Observer& observer);

  // Fills in the address. The memory is zeroed, and costs only when touched.
  Allocation& allocate(AllocationInfo info, Pool* pool = nullptr,
                       bool read_only = false);
  Allocation& register_host(const AllocationInfo& info, bool read_only);
  // Its bytes can be asked for again at once, though it lasts until release().
  void queue_release(Allocation& allocation);
  void release(uint64_t address, OperationId by, const HostCall& call);
  // The two halves of release(), between which kernels can still reach it.
  void disown(Allocation& allocation, OperationId by, const HostCall& call);
  void unmap(uint64_t address);
  // A graph's memory. Observers hear only of its being occupied and vacated.
  std::shared_ptr<Reservation> reserve(const AllocationInfo& info,
                                       DeviceSet peers);
  void occupy(const Reservation& reservation, const HostCall& call);
  void vacate(const Reservation& reservation, OperationId by,
              const HostCall& call);
  // All that cudaDeviceReset takes away.
  void reset(int device, const HostCall& call);

  // The allocation that holds an address, or null.
  Allocation* find(uint64_t address);
  // The first that overlaps a range, or null.
  Allocation* find_overlap(uint64_t address, uint64_t size);
  static bool is_device_address(uint64_t address);
  uint64_t free_bytes(int device) const;

  // Keeps a device's view in step with the allocations from now on.
  void attach(int device, AddressSpace& space);
  bool reaches_peer(int device, int peer) const;
  void set_reaches_peer(int device, int peer, bool reaches);
  void remap_all();

  Pool& default_pool(int device) { return *pools_[device]; }
  Pool& create_pool(int device);
  // Fails unless it is one of ours, and has not been destroyed.
  Pool& pool(const Pool* handle);
  // Pools give memory back when the host synchronises.
  void trim_pools();

 private:
  struct View {
    AddressSpace* space = nullptr;
    DeviceSet peers;
    uint64_t used = 0;
  };

  uint64_t find_room(uint64_t& cursor, uint64_t window, uint64_t size) const;
  Allocation place(AllocationInfo info, bool read_only);
  Allocation& add(Allocation allocation);
  bool is_visible(const Allocation& allocation, int device) const;
  void set_mapped(Allocation& allocation, int device, bool mapped);
  void remap(Allocation& allocation);

  uint64_t capacity_;
  System& system_;
  Observer& observer_;
  std::vector<View> views_;
  std::map<uint64_t, Allocation> allocations_;  // By the start of the reach.
  std::vector<std::unique_ptr<Pool>> pools_;
  uint64_t next_device_address_, next_host_address_;
};

}  // namespace warpsim::runtime
