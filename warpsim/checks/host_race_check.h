// The host touches, or frees, memory that work which it has not waited for
// uses.
#pragma once

#include <map>
#include <unordered_map>

#include "checks/race_check.h"

namespace warpsim::checks {

/// Work is deferred, so the host's access mostly comes first and is kept until
/// the work has run. A kernel that signals to the host, or listens to it, may
/// have put the two in order: all the work queued so far is then excused.
class HostRaceCheck {
 public:
  HostRaceCheck(Context& context, RaceCheck& races)
      : context_(context), races_(races) {}

  void on_allocate(const AllocationInfo& allocation);
  void on_free(const Allocation& allocation, OperationId by,
               const HostCall& call);
  void on_enqueue(const Operation& operation);
  void on_seen(OperationId id);
  std::vector<Range> memory_in_use() const;

  void on_host_access(const HostAccess& access);
  void on_transfer(OperationId id, Range bytes, bool writes);
  void on_access(const Access& access) {
    if (!ranges_.empty() && access.space == Space::global) examine(access);
  }
  void on_fence(Scope scope);
  /// Call it when no work is left to run.
  void settle();

 private:
  struct Touch {
    HostAccess access;
    OperationId latest;  ///< Later operations follow it.
  };
  struct Suspect {
    OperationId operation;
    std::vector<Witness> device;
    bool device_writes;
    HostAccess host;
    Location location;
  };

  void examine(const Access& access);
  const Touch* conflict(OperationId id, Range bytes, bool writes) const;
  void suspect(OperationId id, std::vector<Witness> device, bool writes,
               const HostAccess& host, const LaunchRecord* launch);

  Context& context_;
  RaceCheck& races_;
  std::map<std::uint64_t, Range> ranges_;  // Of all that the host can reach.
  std::set<std::uint64_t> managed_;
  // What the operations that the host has not seen finish name, and how often.
  std::unordered_map<OperationId, std::vector<std::uint64_t>> named_;
  std::map<std::uint64_t, std::size_t> users_;
  std::set<OperationId> kernels_;

  std::array<std::map<std::uint64_t, Touch>, 2> touches_;  // Reads, writes.
  std::map<HostAccess::Stack, Suspect> suspects_;
  OperationId excused_to_ = 0;
};

}  // namespace warpsim::checks
