// What NVIDIA's libraries do on purpose, and the checks would otherwise report.
#pragma once

#include <initializer_list>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "checks/report/finding.h"

namespace warpsim::checks {

/// What a check has seen. The table in suppressions.cpp says whose code may.
enum class Pattern : std::uint8_t {
  overwrites_earlier_read,  ///< Of an earlier block, in a kernel that polls.
  races_in_shared_memory,
  races_in_reserved_bytes,
  uses_reserved_bytes,
  races_with_end_of_barrier,
  races_on_volatile,
  branches_on_unwritten_shared,
};

struct Suppression {
  Pattern pattern;
  std::string_view name;
  /// How the paths of the library headers that it covers end; empty for all.
  std::vector<std::string_view> headers;
  /// Whether it holds where there is no line information to say whose code it
  /// is.
  bool needs_no_place;
  std::string_view reason;
};

class Suppressions {
 public:
  explicit Suppressions(bool apply) : apply_(apply) {}

  /// Whether a finding is dropped, given the instructions that are to blame.
  bool drop(Pattern pattern, const Kernel& kernel,
            std::initializer_list<const Instruction*> code);
  /// How many different findings each rule has dropped.
  std::map<const Suppression*, std::size_t> counts() const;

 private:
  bool apply_;
  std::set<std::pair<const Suppression*, std::vector<const Instruction*>>>
      dropped_;
};

}  // namespace warpsim::checks
