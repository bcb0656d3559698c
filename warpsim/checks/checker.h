// `warpsim --check`: every check, as one observer.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "checks/host_access.h"
#include "machine/events.h"
#include "report/world.h"

namespace warpsim::checks {

struct CheckOptions {
  bool finds_nans = false;
  bool suppresses = true;
};

class Checker : public machine::Observer {
 public:
  // The host's memory that work which it has not waited for may use. Whatever
  // can see the host touch that should say so before the next event.
  virtual std::vector<Range> host_memory_in_use() const = 0;
  virtual void on_host_access(const HostAccess& access) = 0;

  // Prints what is left. True if there was any fault.
  virtual bool finish() = 0;
  virtual std::string json() = 0;
};

std::unique_ptr<Checker> make_checker(CheckOptions options,
                                      report::World& world);

}  // namespace warpsim::checks
