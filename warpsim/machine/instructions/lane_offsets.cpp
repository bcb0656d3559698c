#include "machine/instructions/lane_offsets.h"

#include <algorithm>

#include "machine/simd.h"

namespace warpsim::machine {
namespace {

// Narrows a huge extent to what 32-bit offsets reach from around an address.
void clip(Extent& extent, std::uint64_t address) {
  constexpr std::uint64_t reach = std::uint64_t{1} << 30;
  const std::uint64_t offset = address - extent.origin;
  const std::uint64_t skipped = offset > reach ? (offset - reach) / 16 * 16 : 0;
  extent.origin += skipped;
  extent.start += skipped;
  extent.bytes += skipped;
  extent.size = std::min(extent.size - skipped, 2 * reach);
}

template <class Base>
WARPSIM_WIDE bool find_offsets(Warp& warp, const Instruction& instruction,
                               const Base* bases, LaneMask active,
                               std::uint32_t size, LaneOffsets& found) {
  const auto offset = static_cast<Base>(offset_of(warp, instruction));
  const Base first_base = bases[first_lane(active)];
  const Base first = first_base + offset;
  Extent& extent = found.extent;
  extent = extent_at(warp, instruction, access_mode(instruction).space, first);
  if (!extent.holds(first, size)) return false;
  if (extent.size > INT32_MAX) clip(extent, first);

  if (std::has_single_bit(active)) {
    found.offsets.fill(static_cast<std::uint32_t>(first - extent.origin));
    return (first & (size - 1)) == 0;
  }

  const auto bias = static_cast<Base>(offset - extent.origin);
  const auto origin = static_cast<std::uint32_t>(extent.origin);
  const auto last = static_cast<std::uint32_t>(extent.size - size);
  std::uint32_t invalid = 0;
  WARPSIM_INDEPENDENT_LANES
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const Base keep = (active & lane_bits[lane]) != 0 ? ~Base{0} : 0;
    const Base distance = ((bases[lane] & keep) | (first_base & ~keep)) + bias;
    const auto low = static_cast<std::uint32_t>(distance);
    const auto high = static_cast<std::uint32_t>(std::uint64_t{distance} >> 32);
    invalid |= high | ((low + origin) & (size - 1)) | (low > last ? 1 : 0);
    found.offsets[lane] = low;
  }
  return invalid == 0;
}

}  // namespace

bool LaneOffsets::find(Warp& warp, const Instruction& instruction, Operand base,
                       LaneMask active, std::uint32_t size) {
  return base.width == Width::word
             ? find_offsets(warp, instruction, warp.lanes<std::uint32_t>(base),
                            active, size, *this)
             : find_offsets(warp, instruction, warp.lanes<std::uint64_t>(base),
                            active, size, *this);
}

Footprint::Range LaneOffsets::range(std::uint32_t size) const {
  const auto [lowest, highest] = std::ranges::minmax(offsets);
  return {extent.start, extent.start + lowest, extent.start + highest + size};
}

WARPSIM_WIDE void LaneOffsets::report(const Warp& warp,
                                      const Instruction& instruction,
                                      LaneMask active, AccessKind kind,
                                      std::uint32_t size) const {
  PerLane<std::uint64_t> addresses;
  std::uint32_t lowest = UINT32_MAX, highest = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    addresses[lane] = extent.start + offsets[lane];
    lowest = std::min(lowest, offsets[lane]);
    highest = std::max(highest, offsets[lane]);
  }
  Access access = describe_access(warp, instruction, active, kind, size);
  access.space = extent.space;
  access.addresses = addresses.data();
  access.lowest = extent.start + lowest;
  access.highest = extent.start + highest;
  warp.observer->on_access(access);
}

}  // namespace warpsim::machine
