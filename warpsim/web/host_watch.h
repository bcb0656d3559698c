// Sees the host's own loads and stores. WebAssembly cannot protect a page, so
// the program is compiled to test each address, and to tell us of those in a
// range.
#pragma once

#include <vector>

#include "checks/host_access.h"
#include "report/world.h"

namespace warpsim::checks {
class Checker;
}

namespace warpsim::web {

class HostWatch {
 public:
  // The program's own copy of the range.
  struct Bounds {
    std::uintptr_t begin, size;
  };

  HostWatch(checks::Checker* checker, report::World& world)
      : checker_(checker), world_(world) {}

  void share(Bounds& bounds) { bounds_ = &bounds; }
  // The host and the devices can both reach this memory.
  void add(checks::Range range);

  // While the program runs between two calls.
  void start(bool devices_have_work);
  void stop();
  // Gives whether the host seems to be waiting for the devices.
  bool on_access(checks::Range bytes, bool writes);

 private:
  checks::Checker* checker_;
  report::World& world_;
  Bounds unshared_{};
  Bounds* bounds_ = &unshared_;
  checks::Range shared_memory_;
  std::vector<checks::Range> in_use_;
  checks::HostAccess latest_;
  std::uint64_t accesses_ = 0, reported_ = 0;
};

}  // namespace warpsim::web
