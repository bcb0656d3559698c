#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <span>
#include <unordered_map>
#include <vector>

#include "checks/races/clock.h"

namespace warpsim::checks::races {

/// A kernel, copy, memset or marker in a stream. Ids rise as they are queued.
struct Operation {
  static constexpr std::uint64_t unseen = UINT64_MAX;

  std::uint64_t id = 0;
  std::uint64_t stream = 0;
  std::vector<std::uint64_t> after;  ///< Those that it waits for directly.
  /// For each stream, the last operation that precedes it through waits.
  Clock preceded_by;
  /// The latest id when the host saw it finish: all later ones follow it.
  std::uint64_t seen_at = unseen;

  WarpId first_warp = 0;  ///< 0 until it starts.
  WarpId end_warp = 0;
  Time started = 0;
  /// Every access before this time belongs to an operation that precedes it.
  Time floor = 0;
  /// What the kernels before it acquired from kernels that ran beside them.
  Clock inherited;
  Clock acquired;  ///< The same, with what it has itself acquired.

  bool owns(WarpId warp) const { return warp >= first_warp && warp < end_warp; }
  bool follows(const Operation& other) const {
    return other.seen_at < id ||
           preceded_by.any_entry(
               static_cast<WarpId>(other.stream),
               [&](Lanes, Time last) { return other.id <= last; });
  }
};

/// The order that streams, events and the host's waits put on operations. One
/// is *retired*, and forgotten, once all that can still run must follow it.
class StreamOrder {
 public:
  /// Operation `id` follows the rest of `stream`, everything in `waits_for`,
  /// and all that the host has seen finish.
  void enqueue(std::uint64_t id, std::uint64_t stream,
               std::span<const std::uint64_t> waits_for);
  /// Gives the operation its warps, unless it has started already.
  Operation& start(std::uint64_t id, std::uint64_t warps, Time now);
  void end(std::uint64_t id);
  /// The host has seen operation `id` finish. Gives all that this is news of.
  std::vector<std::uint64_t> host_saw(std::uint64_t id);
  /// Gives those that it retires.
  std::vector<std::uint64_t> retire();

  Operation& operation(std::uint64_t id) { return live_.at(id); }
  /// The started operation to which `warp` belongs; null if it is retired.
  const Operation* owner(WarpId warp) const;
  /// The first warp that no operation has yet.
  WarpId next_warp() const { return next_warp_; }
  std::uint64_t latest_id() const { return latest_id_; }
  bool is_idle() const { return unfinished_.empty(); }

 private:
  struct Stream {
    std::uint64_t last = 0;
    /// Its next operation follows all that started before this warp.
    WarpId followed_to = 0;
  };

  Operation* find(std::uint64_t id);
  void inherit(Operation& operation);

  std::unordered_map<std::uint64_t, Operation> live_;
  std::unordered_map<std::uint64_t, Stream> streams_;
  std::map<WarpId, const Operation*> started_;  // By first warp.
  std::set<std::uint64_t> unfinished_;
  std::deque<std::uint64_t> seen_;  // In the order in which the host saw them.
  Clock host_acquired_;
  std::uint64_t latest_id_ = 0;
  WarpId next_warp_ = 1;
};

}  // namespace warpsim::checks::races
