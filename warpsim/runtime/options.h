#pragma once

#include <cstdint>

#include "machine/machine.h"

namespace warpsim::runtime {

struct Options {
  int device_count = 1;
  machine::Schedule schedule = machine::Schedule::converged;
  std::uint64_t seed = 0;
  std::uint64_t budget = machine::default_budget;
  bool reports_lines = false;    // To System::on_line_reached.
  bool launches_block = false;   // As with CUDA_LAUNCH_BLOCKING=1.
  bool shows_residency = false;  // An observer does, so it is told registers.
  bool faults_are_reported =
      false;  // By an observer, and so not by the runtime.
};

}  // namespace warpsim::runtime
