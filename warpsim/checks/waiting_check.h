// Threads that should wait for each other and do not, or that wait for ever:
// skipped barriers, wrong masks and deadlock.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "checks/context.h"

namespace warpsim::checks {

/// A thread may return before a barrier or a vote: it no longer counts. It has
/// *skipped* it if it first made a store that the others make only afterwards,
/// unless that store belongs to the early return.
class WaitingCheck {
 public:
  explicit WaitingCheck(Context& context) : context_(context) {}

  void on_block_start(const BlockInfo& block);
  void on_access(const Access& access) {
    if (access.kind != AccessKind::read) on_store(access.site);
    if (access.site.instruction->polls) return on_poll(access);
    polls_in_a_row_ = 0;
  }
  void on_exit(const Site& site);
  void on_barrier_arrive(const BarrierArrival& arrival);
  void on_barrier_release(const BlockInfo& block, std::uint32_t barrier);
  void on_collective(const Collective& collective);
  void on_lanes_outside_mask(const Site& site, LaneMask members);
  void on_stuck(const Site& site, ThreadGroup::State state,
                std::uint32_t awaited);
  void on_fault(const Fault& fault);

 private:
  /// A thread at an instruction: cheap to keep, until a report needs it.
  struct Moment {
    const Instruction* instruction = nullptr;
    const SourcePlace* place = nullptr;
    std::uint32_t thread = 0;
  };
  struct Store {
    const Instruction* instruction;
    LaneMask lanes;
  };
  struct WarpState {
    std::vector<Store> stores;  // Since the last barrier.
    bool stores_overflowed = false;
    LaneMask exited = 0;
  };
  /// A store that a thread made instead of coming to `meeting`.
  struct Suspicion {
    const Instruction* store;
    std::uint32_t absent_thread;
    Moment meeting;
    std::optional<LaneMask> mask;  // Of a collective; none for a barrier.
  };
  struct BlockState {
    std::vector<WarpState> warps;
    std::array<Moment, 16> first_arrival;
    bool has_exits = false;
    // A barrier that met another. That is allowed unless they are aligned.
    std::optional<Moment> unmatched;
    std::vector<Suspicion> suspicions;
  };

  void on_poll(const Access& access);
  void on_store(const Site& site);
  bool only_polls() const;
  static Moment moment_of(const Site& site);
  static Witness witness_at(std::string action, const BlockInfo& block,
                            const Moment& moment);
  static void suspect(BlockState& state, const Suspicion& suspicion);
  bool returns_early(const Site& store, const Moment& meeting);
  void note_active_mask(const Site& site);
  void report_skip(const Site& site, const Suspicion& suspicion);

  Context& context_;
  PerBlock<BlockState> blocks_;
  std::set<const Instruction*> reported_;
  std::map<const SourcePlace*, bool> early_returns_;
  std::uint64_t polls_in_a_row_ = 0;
  std::uint64_t polled_address_ = 0;
};

}  // namespace warpsim::checks
