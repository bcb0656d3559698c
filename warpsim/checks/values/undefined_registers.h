// Which bits of one call's registers hold no defined value, and why.
#pragma once

#include <cstdint>
#include <vector>

#include "checks/facts/code_facts.h"
#include "checks/values/undefined_bytes.h"

namespace warpsim::checks {

/// One lane's value: its undefined bits, and one cause for them all.
struct Taint {
  std::uint64_t bits = 0;
  Cause cause = defined;

  Taint& operator|=(const Taint& other) {
    if (bits == 0) cause = other.cause;
    bits |= other.bits;
    return *this;
  }
};

class UndefinedRegisters {
 public:
  /// True of nearly every warp nearly always, and then nothing need be done.
  bool all_defined() const { return tainted_count_ == 0; }
  void reset();

  LaneMask tainted_lanes(const RegisterUse& use) const {
    return use.number < lanes_.size() ? lanes_[use.number] : 0;
  }
  Taint get(const RegisterUse& use, unsigned lane) const {
    return has_lane(tainted_lanes(use), lane) ? taints_[use.number][lane]
                                              : Taint{};
  }
  void set(const RegisterUse& use, unsigned lane, Taint taint);
  /// Makes the instruction's destinations defined in `lanes`.
  void define_results(const InstructionInfo& info, LaneMask lanes);

  /// Follows an instruction that only computes. Call it just before it runs.
  void propagate(const Site& site);

 private:
  void set_lanes(std::uint32_t number, LaneMask lanes);
  void propagate_move(const Site& site, LaneMask lanes, unsigned data_sources);

  std::vector<LaneMask> lanes_;
  std::vector<PerLane<Taint>> taints_;
  unsigned tainted_count_ = 0;
};

}  // namespace warpsim::checks
