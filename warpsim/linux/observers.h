// The observers that the flags ask for.
#pragma once

#include <memory>
#include <vector>

#include "linux/settings.h"
#include "machine/events.h"
#include "report/world.h"

namespace warpsim::checks {
class Checker;
}
namespace warpsim::profile {
class Profiler;
}
namespace warpsim::trace {
class Tracer;
}

namespace warpsim::on_linux {

class Observers {
 public:
  Observers(const Settings& settings, const devices::Profile& device,
            report::World& world);
  ~Observers();

  static bool show_residency(const Settings& settings) {
    return !settings.trace.empty() || settings.profiles();
  }

  std::vector<machine::Observer*> all() const;
  // Null without --check.
  checks::Checker* checker() const { return checker_.get(); }
  // Writes their reports. True if a check found a fault.
  bool finish();

 private:
  const Settings& settings_;
  report::World& world_;
  std::unique_ptr<checks::Checker> checker_;
  std::unique_ptr<trace::Tracer> tracer_;
  std::unique_ptr<profile::Profiler> profiler_;
};

}  // namespace warpsim::on_linux
