// Launches of a kernel that have the same occupancy, and what limits it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "devices/occupancy.h"
#include "machine/events.h"

namespace warpsim::profile {

struct Limit {
  std::string_view resource;  // "warp_slots", "registers" and so on.
  std::int64_t blocks = 0;    // That it has room for in an SM.
};

struct Shape {
  Shape(const machine::GridInfo& grid, const devices::Profile& device);

  bool suits(const machine::GridInfo& grid) const;
  void add(const machine::GridInfo& grid);

  std::uint32_t warps_per_block() const;
  std::uint32_t warps_per_sm() const {
    return blocks_per_sm * warps_per_block();
  }
  // The resources that have no room for one more block.
  std::vector<std::string_view> limited_by() const;
  // Of all the device's warp slots, the share that its largest grid can take.
  double grid_share() const;

  machine::Dim3 block;
  std::uint32_t shared_bytes = 0;  // Static and dynamic.
  machine::Demands demands;
  std::uint32_t blocks_per_sm = 0;
  std::uint32_t max_warps_per_sm = 0;
  std::uint32_t sm_count = 0;
  std::vector<Limit> limits;

  std::uint64_t launches = 0;
  std::uint64_t fewest_blocks = UINT64_MAX, most_blocks = 0;
  std::uint64_t all_blocks = 0;
};

// Its occupancy, and then whatever else in the launch leaves the GPU idle.
std::vector<std::string> sentences_about(const Shape& shape,
                                         bool registers_are_assumed);

}  // namespace warpsim::profile
