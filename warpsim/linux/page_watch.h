// Sees the host's own loads and stores, by taking away its right to the pages
// that the devices may be using.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "checks/host_access.h"

namespace warpsim::on_linux {

struct PageWatch {
  static constexpr std::uint64_t page = 4096;
  static checks::Range whole_pages(checks::Range range) {
    return {(range.begin + page - 1) / page * page, range.end / page * page};
  }

  // Until this has been called, the rest do nothing.
  static void install();
  // Watches the whole pages of these ranges, and no others.
  static void watch(std::span<const checks::Range> ranges);
  static std::vector<checks::HostAccess> take_accesses();
  // For a forked child, which has no devices.
  static void forget();
};

}  // namespace warpsim::on_linux
