// What lies where in memory, and what the reader calls it.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <vector>

#include "checks/report/finding.h"
#include "machine/events.h"

namespace warpsim::checks {

struct Allocation {
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  MemoryKind kind = MemoryKind::device;
  std::string_view name;
  bool host_accessible = false;
  bool holds_heap = false;  ///< Only the blocks within it may be touched.
  bool is_heap_block = false;
  bool is_stream_ordered = false;
  std::uint64_t row_bytes = 0, pitch = 0;  ///< Both 0 unless it is pitched.

  bool holds(std::uint64_t start, std::uint64_t length = 1) const {
    return start - address < size && length <= size - (start - address);
  }
  /// How many bytes away from it `other` lies.
  std::uint64_t distance(std::uint64_t other) const;
};

/// A launch as a report needs it, which may be after its grid has ended.
struct LaunchRecord {
  explicit LaunchRecord(const GridInfo& grid);

  const Kernel* kernel;
  Dim3 grid, block;
  std::uint32_t dynamic_shared_bytes;
  StreamId stream;
  /// The aligned 8-byte words of the arguments, any of which may be a pointer.
  struct Word {
    int argument;
    std::uint64_t value;
  };
  std::vector<Word> words;
};

class Allocations {
 public:
  void add(const AllocationInfo& info);
  void add_heap_block(std::uint64_t address, std::uint64_t size);
  /// Gives the size of what was freed.
  std::uint64_t free(std::uint64_t address, bool is_heap_block);

  /// The live allocation that holds `address`, or null.
  const Allocation* find(std::uint64_t address) const;
  /// The latest freed one that held it, or null.
  const Allocation* find_freed(std::uint64_t address) const;
  /// The live one that a stray access most likely meant, or null.
  const Allocation* find_near(std::uint64_t address,
                              const LaunchRecord* launch) const;

 private:
  using Map = std::map<std::uint64_t, Allocation>;

  Map live_, heap_blocks_;
  std::deque<Allocation> freed_;
  mutable std::array<const Allocation*, 8> recent_{};
  mutable std::size_t next_recent_ = 0;
};

/// `address` as an offset into `allocation`. `launch` may be null.
Location locate(const Allocation& allocation, std::uint64_t address,
                const LaunchRecord* launch);

/// The bytes that a shared variable has in this launch.
std::uint64_t shared_size(const Symbol& variable, std::uint32_t dynamic_bytes);
/// `address` as an offset into `variable`, or if that is null, into the shared
/// variable that starts last before it.
Location locate_shared(const LaunchRecord& launch, const Symbol* variable,
                       std::uint64_t address);

}  // namespace warpsim::checks
