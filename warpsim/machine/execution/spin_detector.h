// Notices a warp that waits in a loop, for memory to change or for the clock.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "machine/lanes.h"

namespace warpsim::machine {

class SpinDetector {
 public:
  void reset() {
    used_ = 0;
    next_victim_ = 0;
  }

  // Notes that `looker` looked at the world and saw `sight`, both hashes. Once
  // it has seen the same on more than `patience` rounds of a short loop, gives
  // how long that has lasted.
  std::optional<Time> look(std::uint64_t looker, std::uint64_t sight,
                           unsigned patience, std::uint64_t step, Time now) {
    constexpr std::uint64_t longest_round = 2000;
    Watch& watch = watch_for(looker);
    const bool same = watch.is_set && watch.sight == sight &&
                      step - watch.step <= longest_round;
    if (!same) {
      watch = {looker, sight, step, now, 0, true};
      return std::nullopt;
    }
    watch.step = step;
    if (++watch.rounds <= patience) return std::nullopt;
    return now - watch.since;
  }

 private:
  struct Watch {
    std::uint64_t looker;
    std::uint64_t sight;
    std::uint64_t step;
    Time since;
    std::uint64_t rounds;
    bool is_set;
  };

  Watch& watch_for(std::uint64_t looker) {
    for (std::size_t i = 0; i < used_; ++i) {
      if (watches_[i].looker == looker) return watches_[i];
    }
    Watch& watch = used_ < watches_.size()
                       ? watches_[used_++]
                       : watches_[next_victim_++ % watches_.size()];
    watch.is_set = false;
    return watch;
  }

  std::array<Watch, 16> watches_{};
  std::size_t used_ = 0;
  std::size_t next_victim_ = 0;
};

}  // namespace warpsim::machine
