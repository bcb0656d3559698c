// The observers and the options that the flags ask for.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "command/settings.h"
#include "machine/events.h"
#include "report/world.h"
#include "runtime/options.h"

namespace warpsim::checks {
class Checker;
}
namespace warpsim::limits {
class Meter;
}
namespace warpsim::profile {
class Profiler;
}
namespace warpsim::trace {
class Tracer;
}

namespace warpsim::command {

runtime::Options options_for(const Settings& settings);

class Observers {
 public:
  Observers(const Settings& settings, const devices::Profile& device,
            report::World& world);
  ~Observers();

  std::vector<machine::Observer*> all() const;
  // Null without --check.
  checks::Checker* checker() const { return checker_.get(); }
  using WriteFile =
      std::function<void(const std::string& path, const std::string& text)>;
  // Writes their reports, and gives the exit status that they ask for, or 0.
  // Only a program whose own status is 0 is held to its limits.
  int finish(const WriteFile& write_file, int program_status = 0);

 private:
  bool meets_limits();

  const Settings& settings_;
  report::World& world_;
  std::unique_ptr<checks::Checker> checker_;
  std::unique_ptr<trace::Tracer> tracer_;
  std::unique_ptr<profile::Profiler> profiler_;
  std::unique_ptr<limits::Meter> meter_;
};

}  // namespace warpsim::command
