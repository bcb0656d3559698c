// All the requests of one kind that one source line made.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <unordered_set>

#include "machine/events.h"
#include "profile/counts.h"
#include "profile/pattern.h"
#include "report/arrays.h"

namespace warpsim::profile {

using namespace machine;

struct RequestKind {
  Space space = Space::global;
  AccessKind access = AccessKind::read;
  std::uint32_t size = 0;  // Bytes a lane.

  auto operator<=>(const RequestKind&) const = default;
};

// The requests that followed one wasteful pattern.
struct Waste {
  void add(const Waste& other);

  std::uint64_t requests = 0;
  std::uint64_t excess = 0;  // Unused sectors, bank conflicts or replays.
  std::uint64_t sectors = 0;
  std::int64_t least_step = INT64_MAX, most_step = 0;  // In bytes, unsigned.
  std::set<std::string> arrays;
  std::set<std::uint32_t> ptx_lines;  // Those whose array has been looked up.
};

struct Traffic {
  // These keep a long run's memory bounded. No count depends on them.
  static constexpr std::size_t max_patterns = 16;
  static constexpr std::size_t max_targets = 1024;

  void add(const Access& access, const report::Arrays& arrays);
  bool knows_every_target() const { return targets.size() <= max_targets; }

  Counts counts;
  std::map<Pattern, Waste> wastes;
  std::unordered_set<std::uint64_t> targets;  // Of atomics.

 private:
  void make_room();
  void add_atomics(const report::Request& request, Space space);
  void add_waste(const Access& access, const report::Request& request,
                 std::uint32_t excess, std::uint32_t sectors,
                 const report::Arrays& arrays);
};

}  // namespace warpsim::profile
