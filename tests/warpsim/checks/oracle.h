// Happens-before by brute force: every thread carries the set of all accesses
// that precede it, and every new access is compared with every old one.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <vector>

#include "checks/races/shadow.h"

namespace warpsim::checks::races::oracle {

constexpr std::size_t max_accesses = 2048;
using AccessSet = std::bitset<max_accesses>;

struct Thread {
  unsigned block = 0;
  AccessSet before;
  std::array<AccessSet, 2> fenced, observed;  // By Reach.
};

struct LaneAccess {
  std::size_t thread = 0;
  unsigned block = 0;
  std::uint32_t site = 0;
  std::uint64_t address = 0;
  unsigned size = 0;
  bool writes = false;
  Strength strength = weak;

  bool overlaps(const LaneAccess& other) const {
    return address < other.address + other.size &&
           other.address < address + size;
  }
  bool is_atomic_towards(const LaneAccess& other) const {
    return strength == strong_everywhere ||
           (strength == strong_in_block && block == other.block);
  }
  bool conflicts_with(const LaneAccess& other) const {
    return overlaps(other) && (writes || other.writes) &&
           !(is_atomic_towards(other) && other.is_atomic_towards(*this));
  }
};

class Oracle {
 public:
  std::vector<Thread> threads;
  std::vector<LaneAccess> accesses;

  /// The indices of the earlier accesses with which `access` would race.
  std::vector<std::size_t> rivals(const LaneAccess& access) const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < accesses.size(); ++i) {
      if (accesses[i].conflicts_with(access) &&
          !threads[access.thread].before[i]) {
        found.push_back(i);
      }
    }
    return found;
  }

  void perform(const LaneAccess& access) {
    threads[access.thread].before.set(accesses.size());
    accesses.push_back(access);
  }

  void barrier(const std::vector<std::size_t>& members) {
    Thread all{threads[members.front()].block, {}, {}, {}};
    for (const std::size_t member : members) {
      all.before |= threads[member].before;
      for (const int reach : {0, 1}) {
        all.fenced[reach] |= threads[member].fenced[reach];
        all.observed[reach] |= threads[member].observed[reach];
      }
    }
    for (const std::size_t member : members) threads[member] = all;
  }

  void fence(std::size_t index, bool wide) {
    Thread& thread = threads[index];
    thread.before |= thread.observed[0];
    if (wide) thread.before |= thread.observed[1];
    thread.fenced[0] = thread.before;
    if (wide) thread.fenced[1] = thread.before;
  }

  /// A store ends the release sequences on its word.
  void replace(std::uint64_t address) { released_.erase(address); }

  void publish(const LaneAccess& write, bool releases) {
    const Thread& thread = threads[write.thread];
    Released next{write.block, thread.fenced};
    if (releases) next.to.fill(thread.before);
    if (write.strength != strong_everywhere) next.to[1].reset();
    released_[write.address].push_back(next);
  }

  void observe(const LaneAccess& read, bool acquires) {
    Thread& thread = threads[read.thread];
    for (const Released& released : released_[read.address]) {
      if (released.block == read.block) {
        (acquires ? thread.before : thread.observed[0]) |= released.to[0];
      }
      if (read.strength == strong_everywhere) {
        (acquires ? thread.before : thread.observed[1]) |= released.to[1];
      }
    }
  }

 private:
  struct Released {
    unsigned block;
    std::array<AccessSet, 2> to;
  };
  std::map<std::uint64_t, std::vector<Released>> released_;
};

}  // namespace warpsim::checks::races::oracle
