// The host's own loads and stores, as whatever runs the checks can see them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace warpsim::checks {

struct Range {
  std::uint64_t begin = 0, end = 0;

  bool holds(std::uint64_t address) const {
    return address >= begin && address < end;
  }
  bool operator==(const Range&) const = default;
};

inline constexpr std::size_t most_watched_ranges = 64;

struct HostAccess {
  Range bytes;  ///< As many as it is known to touch.
  bool writes = false;
  using Stack = std::array<const void*, 16>;  ///< Return addresses, then nulls.
  Stack stack{};

  bool operator==(const HostAccess&) const = default;
};

}  // namespace warpsim::checks
