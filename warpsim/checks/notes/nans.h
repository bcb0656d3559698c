// --check-nan: the line that makes a NaN or an infinity from finite values.
#pragma once

#include <map>
#include <vector>

#include "checks/context.h"

namespace warpsim::checks {

/// Maths functions overflow on purpose and then discard the result, so a value
/// is noted only once it outlives its line: it is stored, or another line uses
/// it.
class NanNote {
 public:
  explicit NanNote(Context& context) : context_(context) {}

  void on_block_start(const BlockInfo& block);
  void before_instruction(const Site& site);
  void after_instruction(const Site& site);

 private:
  struct Made {
    const Instruction* by = nullptr;  ///< Null if there is no such value.
    const SourcePlace* place = nullptr;
    std::uint64_t bits = 0;
    bool is_nan = false;
  };
  struct WarpState {
    /// By frame and register, for those that have held such a value.
    std::map<std::pair<std::uint32_t, std::uint32_t>, PerLane<Made>> registers;
    /// The last that went to local memory, as an argument or a result does.
    std::vector<Made> in_local;
    const SourcePlace* last_comparison = nullptr;
  };

  void follow(const Site& site, const RegisterUse& source, WarpState& warp);
  void note(const Site& site, unsigned lane, const Made& made);

  Context& context_;
  PerBlock<std::vector<WarpState>> blocks_;
  std::set<std::pair<const Instruction*, const SourcePlace*>> noted_;
  // Of the instruction that is running: the lanes whose sources were such.
  LaneMask has_finite_ = 0, has_infinity_ = 0, has_nan_ = 0, has_made_ = 0;
  PerLane<Made> made_;
};

}  // namespace warpsim::checks
