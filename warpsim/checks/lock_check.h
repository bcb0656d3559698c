// Locks that lack a fence. The race detector judges the order that the run
// took, in which a thread that skips its fence may have been the first to get
// the lock, or the last. This judges the other order too.
#pragma once

#include <map>
#include <unordered_map>

#include "checks/context.h"

namespace warpsim::checks {

/// A lock is a word that a thread changes from 0 with an exchange or a
/// compare-and-swap, and later sets to 0 again.
class LockCheck {
 public:
  explicit LockCheck(Context& context) : context_(context) {}

  void on_block_start(const BlockInfo& block);
  void on_access(const Access& access) {
    if (access.site.instruction->polls || held_count_ != 0) examine(access);
  }
  void on_fence(const Site& site, Ordering ordering, Scope scope);
  void on_barrier_release(const BlockInfo& block) { ++blocks_[block].barriers; }
  void on_block_end(const BlockInfo& block);
  void on_grid_end(const GridInfo& grid) { histories_.erase(grid.id); }

 private:
  enum class Reach : std::uint8_t { none, block, device };
  /// An address in global memory, or with a block's index + 1, in its shared
  /// memory.
  using Spot = std::pair<std::uint64_t, std::uint64_t>;

  /// An access under a lock, and the fences between it and the lock's two ends.
  struct Guarded {
    const Instruction* instruction;
    const SourcePlace* place;
    std::uint64_t block;
    std::uint32_t thread, barriers;
    bool writes;
    Reach acquired, released;
  };
  struct Held {
    Spot lock;
    Reach acquired = Reach::none;
    std::vector<std::pair<Spot, Guarded>> accesses;
  };
  struct BlockState {
    std::multimap<std::uint32_t, Held> held;  // By thread.
    std::uint32_t barriers = 0;
  };

  static Reach reach_of(Scope scope) {
    return scope == Scope::block ? Reach::block : Reach::device;
  }
  void examine(const Access& access);
  void release(const Site& site, const Held& held, Reach reach);
  void report(const GridInfo& grid, Spot spot, const Guarded& faulty,
              const Guarded& other, Reach needed);

  Context& context_;
  PerBlock<BlockState> blocks_;
  std::size_t held_count_ = 0;
  /// For each grid, lock and spot: one access of each sort.
  std::unordered_map<OperationId,
                     std::map<std::pair<Spot, Spot>, std::vector<Guarded>>>
      histories_;
  std::set<std::pair<const Instruction*, const Instruction*>> reported_;
};

}  // namespace warpsim::checks
