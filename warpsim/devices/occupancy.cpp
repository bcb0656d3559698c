#include "devices/occupancy.h"

#include <algorithm>

namespace warpsim::devices {
namespace {

constexpr int64_t lanes = 32, no_limit = BlockLimits::none;

int64_t round_up(int64_t value, int64_t unit) {
  return (value + unit - 1) / unit * unit;
}

int64_t limit_by_registers(const Profile& device, int64_t warps,
                           int64_t per_thread) {
  if (per_thread == 0) return no_limit;
  const Rules& rules = device.rules;
  const int64_t file = device[attribute::MaxRegistersPerMultiprocessor];
  const int64_t charged_warps = round_up(warps, rules.warp_allocation_unit);
  if (rules.registers_allocated_per_block) {
    return file / round_up(charged_warps * lanes * per_thread,
                           rules.register_allocation_unit);
  }
  const int64_t per_warp =
      round_up(lanes * per_thread, rules.register_allocation_unit);
  if (charged_warps * per_warp > device[attribute::MaxRegistersPerBlock]) {
    return 0;
  }
  // The file is split between the schedulers, and no warp straddles two parts.
  const int64_t parts = rules.warp_allocation_unit;
  return file / parts / per_warp * parts / warps;
}

// Since Volta, an SM divides one store between shared memory and cache, in
// steps.
int64_t shared_memory_of_sm(const Profile& device, int carveout,
                            int64_t at_least) {
  const int64_t most = device[attribute::MaxSharedMemoryPerMultiprocessor];
  if (carveout < 0 || device.architecture() < 70) return most;
  const int64_t wanted = std::max(most * carveout / 100, at_least);
  for (const int64_t kib : {8, 16, 32, 64, 100, 132, 164, 196}) {
    if (kib << 10 >= wanted) return std::min(kib << 10, most);
  }
  return most;
}

int64_t limit_by_shared_memory(const Profile& device, const BlockNeeds& needs) {
  int64_t bytes =
      needs.shared_bytes + device[attribute::ReservedSharedMemoryPerBlock];
  if (const int64_t header = device.rules.parameters_in_shared_header) {
    bytes += header + needs.parameter_bytes;
  }
  if (bytes == 0) return no_limit;
  bytes = round_up(bytes, device.rules.shared_allocation_unit);
  return shared_memory_of_sm(device, needs.carveout, bytes) / bytes;
}

}  // namespace

BlockLimits block_limits(const Profile& device, const BlockNeeds& needs) {
  const int64_t warps = round_up(needs.threads, lanes) / lanes;
  return {device[attribute::MaxBlocksPerMultiprocessor],
          device[attribute::MaxThreadsPerMultiProcessor] / lanes / warps,
          limit_by_registers(device, warps, needs.registers_per_thread),
          limit_by_shared_memory(device, needs)};
}

int blocks_per_sm(const Profile& device, const BlockNeeds& needs) {
  if (needs.threads > device[attribute::MaxThreadsPerBlock]) return 0;
  const BlockLimits limits = block_limits(device, needs);
  return static_cast<int>(std::min({limits.block_slots, limits.warp_slots,
                                    limits.registers, limits.shared_memory}));
}

}  // namespace warpsim::devices
