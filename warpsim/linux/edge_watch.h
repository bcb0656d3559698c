// Sees the host's stores to the parts of pages that PageWatch must leave open,
// since other data shares them, by comparing their bytes with a copy.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "checks/host_access.h"

namespace warpsim::on_linux {

class EdgeWatch {
 public:
  void watch(std::span<const checks::Range> ranges);
  // The bytes that have changed since, which nothing but the host may have
  // done.
  std::vector<checks::HostAccess> take_accesses();

 private:
  std::vector<std::pair<std::uint64_t, std::string>> copies_;
};

}  // namespace warpsim::on_linux
