#include "report/requests.h"

#include <algorithm>
#include <array>
#include <span>

namespace warpsim::report {
namespace {

using namespace machine;

constexpr std::uint32_t word_bytes = 4;
constexpr std::uint32_t bank_count = 32;

// The distinct units of `unit_bytes` in which these lanes' accesses begin.
template <std::uint32_t unit_bytes>
std::span<std::uint64_t> distinct_units(const Request& request, LaneMask lanes,
                                        PerLane<std::uint64_t>& storage) {
  auto end = storage.begin();
  for (unsigned lane : EachLane(lanes)) {
    *end++ = request.addresses[lane] / unit_bytes;
  }
  if (!std::is_sorted(storage.begin(), end)) std::sort(storage.begin(), end);
  return {storage.begin(), std::unique(storage.begin(), end)};
}

// The most words that these lanes want of one bank, and at least 1.
std::uint32_t turns(const Request& request, LaneMask lanes) {
  PerLane<std::uint64_t> storage;
  std::array<std::uint32_t, bank_count> wanted{};
  for (std::uint64_t word :
       distinct_units<word_bytes>(request, lanes, storage)) {
    ++wanted[word % bank_count];
  }
  return std::max(std::ranges::max(wanted), 1U);
}

}  // namespace

std::uint32_t distinct_addresses(const Request& request) {
  PerLane<std::uint64_t> storage;
  return distinct_units<1>(request, request.lanes, storage).size();
}

std::uint32_t sectors(const Request& request) {
  // An access is aligned to its size, so none straddles two sectors.
  PerLane<std::uint64_t> storage;
  return distinct_units<sector_bytes>(request, request.lanes, storage).size();
}

std::uint32_t local_sectors(const Request& request) {
  PerLane<std::uint64_t> interleaved;
  for (unsigned lane : EachLane(request.lanes)) {
    const std::uint64_t word = request.addresses[lane] / word_bytes;
    interleaved[lane] = (word * warp_size + lane) * word_bytes;
  }
  return sectors({interleaved.data(), request.lanes, word_bytes}) *
         std::max(request.size / word_bytes, 1U);
}

std::uint32_t bank_conflicts(const Request& request) {
  // The banks serve 128 bytes a turn, so wide accesses go by half or quarter
  // warps, whose lanes conflict among themselves.
  const unsigned part_lanes =
      warp_size * word_bytes / std::max(request.size, word_bytes);
  std::uint32_t conflicts = 0;
  for (unsigned first = 0; first < warp_size; first += part_lanes) {
    const LaneMask part = (all_lanes >> (warp_size - part_lanes)) << first;
    conflicts += turns(request, request.lanes & part) - 1;
  }
  if (part_lanes == warp_size || request.lanes == all_lanes) return conflicts;
  // Fewer lanes could do with fewer turns, and Nsight Compute counts it as a
  // conflict if lanes of different parts prevent that.
  const unsigned enough =
      (lane_count(request.lanes) + part_lanes - 1) / part_lanes;
  return std::max(conflicts + enough, turns(request, request.lanes)) - enough;
}

const char* type_of(AccessKind kind) {
  if (kind == AccessKind::atomic) return "atomic";
  return kind == AccessKind::read ? "read" : "write";
}

}  // namespace warpsim::report
