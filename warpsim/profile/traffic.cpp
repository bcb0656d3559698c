#include "profile/traffic.h"

#include <algorithm>
#include <cstdlib>

namespace warpsim::profile {

using report::Request;

void Waste::add(const Waste& other) {
  requests += other.requests;
  excess += other.excess;
  sectors += other.sectors;
  least_step = std::min(least_step, other.least_step);
  most_step = std::max(most_step, other.most_step);
  arrays.insert(other.arrays.begin(), other.arrays.end());
}

void Traffic::add(const Access& access, const report::Arrays& arrays) {
  const Request request = report::request_of(access);
  if (access.kind == AccessKind::atomic) add_atomics(request, access.space);
  if (access.space == Space::global) {
    const std::uint32_t sectors = report::sectors(request);
    const std::uint32_t bytes =
        report::distinct_addresses(request) * request.size;
    const std::uint32_t used =
        (bytes + report::sector_bytes - 1) / report::sector_bytes;
    ++counts.global_requests;
    counts.sectors += sectors;
    counts.sectors_used += used;
    counts.bytes_used += bytes;
    add_waste(access, request, sectors - used, sectors, arrays);
  } else if (access.space == Space::shared) {
    const std::uint32_t conflicts = report::bank_conflicts(request);
    ++counts.shared_requests;
    counts.bank_conflicts += conflicts;
    add_waste(access, request, conflicts, 0, arrays);
  } else if (access.space == Space::constant) {
    const std::uint32_t replays = report::distinct_addresses(request) - 1;
    ++counts.constant_requests;
    counts.constant_replays += replays;
    add_waste(access, request, replays, 0, arrays);
  } else {
    ++counts.local_requests;
    counts.local_sectors += report::local_sectors(request);
  }
}

void Traffic::add_atomics(const Request& request, Space space) {
  const unsigned lanes = lane_count(request.lanes);
  counts.atomics += lanes;
  if (space == Space::global) counts.global_atomics += lanes;
  counts.atomic_collisions += lanes - report::distinct_addresses(request);
  for (const unsigned lane : EachLane(request.lanes)) {
    if (knows_every_target()) targets.insert(request.addresses[lane]);
  }
}

// The least pattern joins a catch-all, so that a late one can still win. The
// catch-alls have no step and no run, and are never the least.
void Traffic::make_room() {
  const auto least = std::ranges::min_element(wastes, {}, [](const auto& one) {
    return std::pair(one.first == Pattern{one.first.form}, one.second.excess);
  });
  const bool is_strided = least->first.form == Pattern::Form::strided;
  wastes[{is_strided ? Pattern::Form::strided : Pattern::Form::varied}].add(
      least->second);
  wastes.erase(least);
}

void Traffic::add_waste(const Access& access, const Request& request,
                        std::uint32_t excess, std::uint32_t sectors,
                        const report::Arrays& arrays) {
  if (excess == 0) return;
  const Pattern pattern = pattern_of(request, access.space);
  if (wastes.size() >= max_patterns && !wastes.contains(pattern)) make_room();
  Waste& waste = wastes[pattern];
  const std::int64_t step = std::abs(pattern.step);
  waste.add({1, excess, sectors, step, step, {}, {}});
  const Site& site = access.site;
  if (waste.ptx_lines.insert(site.instruction->info->ptx_line).second) {
    waste.arrays.insert(arrays
                            .holding(*site.warp->block->grid, access.space,
                                     access.addresses[first_lane(site.lanes)])
                            .name);
  }
}

}  // namespace warpsim::profile
