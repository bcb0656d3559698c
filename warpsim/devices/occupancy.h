#pragma once

#include <cstdint>

#include "devices/profile.h"

namespace warpsim::devices {

// What one block takes of an SM.
struct BlockNeeds {
  int64_t threads = 1;
  int64_t registers_per_thread = 0;  // 0 to leave registers out of account
  int64_t shared_bytes = 0;          // static and dynamic
  int64_t parameter_bytes = 0;
  int carveout = -1;  // The percentage of shared memory wanted; -1 for all.
};

// How many such blocks each of an SM's resources has room for.
struct BlockLimits {
  static constexpr int64_t none = INT32_MAX;  // The block takes none of it.

  int64_t block_slots = none;
  int64_t warp_slots = none;
  int64_t registers = none;
  int64_t shared_memory = none;
};

BlockLimits block_limits(const Profile& device, const BlockNeeds& needs);

// How many such blocks an SM holds at once; 0 if one cannot be launched.
int blocks_per_sm(const Profile& device, const BlockNeeds& needs);

}  // namespace warpsim::devices
