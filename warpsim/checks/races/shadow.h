#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "checks/page_table.h"
#include "checks/races/clock.h"

namespace warpsim::checks::races {

/// One past access by a run of neighbouring lanes to neighbouring elements.
/// The lane follows from the address, so one Stamp covers a coalesced request.
struct Stamp {
  Time time : 40 = 0;
  std::uint64_t site : 24 = 0;
  WarpId warp = 0;
  std::uint8_t warp_in_block = 0;
  std::uint8_t size_log2 = 0;
  std::uint8_t lane_offset = 0;
  bool observes = false;  ///< A strong access whose result is used.

  unsigned lane_at(std::uint64_t address) const {
    return ((address >> size_log2) + lane_offset) % 32;
  }
  bool same_lanes(const Stamp& other) const {
    return size_log2 == other.size_log2 && lane_offset == other.lane_offset;
  }
  WarpId block() const { return warp - warp_in_block; }
};
static_assert(sizeof(Stamp) == 16);

/// One Stamp for each granule of a page. Granules start as large as the page
/// and are halved only as far as the accesses need.
struct Plane {
  unsigned granule_log2 = page_log2;
  Time newest = 0;
  std::vector<Stamp> stamps;

  Stamp& at(std::uint64_t address) {
    return stamps[address % page_size >> granule_log2];
  }
  const Stamp& at(std::uint64_t address) const {
    return stamps[address % page_size >> granule_log2];
  }

  /// Puts both ends of a range on the edges of granules.
  void refine(std::uint64_t begin, std::uint64_t end) {
    const unsigned log2 = std::countr_zero(begin | end | page_size);
    if (log2 < granule_log2 || stamps.empty()) split(log2);
  }

  void fill(std::uint64_t begin, std::uint64_t end, Stamp stamp) {
    refine(begin, end);
    std::fill_n(&at(begin), (end - begin) >> granule_log2, stamp);
    newest = std::max<Time>(newest, stamp.time);
  }

 private:
  void split(unsigned log2);
};

/// Whom an access is atomic towards. A volatile one carries order as an atomic
/// does, but conflicts with all: whether that matters is known only later.
enum Strength : std::uint8_t {
  weak,
  strong_in_block,
  strong_everywhere,
  merely_volatile,
  strength_count
};

/// Where an access goes when a later one of its class, not ordered after it,
/// takes its place. Keeping one for each distance bounds the history, and
/// loses no race that barriers, `__syncwarp` and stream order decide.
enum Slot : std::uint8_t {
  latest,
  other_lane,
  other_warp,
  other_block,
  other_operation,
  slot_count
};

/// What the strong writes to one word have released.
struct Signal {
  Clock to_all;
  std::unordered_map<WarpId, Clock> to_block;
  /// The threads of the latest release, whose own later stores continue it.
  WarpId warp = 0;
  Lanes lanes = 0;
};

/// The history of one page of memory.
struct ShadowPage {
  static constexpr unsigned plane_count = 2U * strength_count * slot_count;
  static constexpr unsigned plane_index(bool writes, Strength strength,
                                        Slot slot = latest) {
    return ((writes ? +strength_count : 0) + strength) * slot_count + slot;
  }
  static constexpr bool holds_writes(unsigned plane) {
    return plane >= plane_index(true, weak);
  }
  static constexpr Strength strength_of(unsigned plane) {
    return static_cast<Strength>(plane / slot_count % strength_count);
  }

  std::uint64_t present = 0;  ///< One bit for each plane in use.
  std::array<std::unique_ptr<Plane>, plane_count> planes;
  std::unordered_map<std::uint32_t, Signal> signals;  ///< By word.

  static std::uint32_t word(std::uint64_t address) {
    return address % page_size / 4;
  }
  /// Forgets what was released through the whole words of a range.
  void silence(std::uint64_t begin, std::uint64_t end) {
    for (; begin + 4 <= end; begin += 4) signals.erase(word(begin));
  }

  Plane& plane(unsigned index) {
    if (!planes[index]) planes[index] = std::make_unique<Plane>();
    present |= std::uint64_t{1} << index;
    return *planes[index];
  }
};

using Shadow = PageTable<ShadowPage>;

}  // namespace warpsim::checks::races
