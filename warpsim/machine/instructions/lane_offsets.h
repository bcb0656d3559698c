// The quick ways to memory, for a warp whose addresses all lie in one extent.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "machine/execution/speculation.h"
#include "machine/instructions/access.h"

namespace warpsim::machine {

// Addresses in any pattern.
struct LaneOffsets {
  // False if some active lane's address is invalid or in another extent.
  bool find(Warp& warp, const Instruction& instruction, Operand base,
            LaneMask active, std::uint32_t size);

  std::byte* bytes(unsigned lane) const {
    return extent.bytes + offsets[lane] +
           std::size_t{lane} * extent.lane_stride;
  }
  Footprint::Range range(std::uint32_t size) const;
  void report(const Warp& warp, const Instruction& instruction, LaneMask active,
              AccessKind kind, std::uint32_t size) const;

  Extent extent;
  // From the extent's start. Inactive lanes have the first active one's.
  alignas(32) PerLane<std::uint32_t> offsets;
};

// Eight lanes, whose words fill one AVX2 register.
inline constexpr unsigned octet = 8;
inline constexpr unsigned octets = warp_size / octet;

template <class T>
struct Vector {
  // NOLINTNEXTLINE(modernize-use-using): GCC would drop the attribute.
  typedef T Type __attribute__((vector_size(32)));
  static constexpr unsigned lanes = 32 / sizeof(T);
};

// The commonest patterns of a whole warp, in which each octet reads one
// element, as in a[ty][k], or eight in a row, as in b[k][tx] or c[i].
template <class Base, std::uint32_t size>
class Octets {
 public:
  // False for any other pattern, and for an invalid address.
  [[gnu::always_inline]] bool find(Warp& warp, const Instruction& instruction,
                                   Operand base) {
    const Base* bases = warp.lanes<Base>(base);
    const auto offset = static_cast<Base>(instruction.immediate);
    step_ = static_cast<std::uint32_t>(bases[1] - bases[0]);
    if ((step_ & ~size) != 0 || !follows_step(bases)) return false;

    // A base that is narrower than a pointer is in shared memory.
    const Space space = sizeof(Base) < pointer_bytes
                            ? Space::shared
                            : access_mode(instruction).space;
    extent = extent_at(warp, instruction, space, bases[0] + offset);
    if (extent.lane_stride != 0 || extent.size < length()) return false;
    bool valid = true;
    _Pragma("GCC unroll 4") for (unsigned i = 0; i < octets; ++i) {
      const Base address = bases[i * octet] + offset;
      offsets_[i] = address - extent.origin;
      valid &= address % size == 0 && offsets_[i] <= extent.size - length();
    }
    return valid;
  }

  bool is_consecutive() const { return step_ != 0; }
  std::byte* bytes(unsigned i) const { return extent.bytes + offsets_[i]; }
  Footprint::Range range(unsigned i) const {
    const std::uint64_t start = extent.start + offsets_[i];
    return {extent.start, start, start + length()};
  }

  void report(const Warp& warp, const Instruction& instruction,
              AccessKind kind) const {
    PerLane<std::uint64_t> addresses;
    for (unsigned i = 0; i < octets; ++i) {
      for (unsigned lane = 0; lane < octet; ++lane) {
        addresses[i * octet + lane] = extent.start + offsets_[i] + lane * step_;
      }
    }
    Access access = describe_access(warp, instruction, all_lanes, kind, size);
    access.space = extent.space;
    access.addresses = addresses.data();
    const auto [lowest, highest] = std::ranges::minmax(offsets_);
    access.lowest = extent.start + lowest;
    access.highest = extent.start + highest + (octet - 1) * step_;
    warp.observer->on_access(access);
  }

  Extent extent;

 private:
  std::uint32_t length() const { return size + (octet - 1) * step_; }

  [[gnu::always_inline]] bool follows_step(const Base* bases) const {
    using Bases = typename Vector<Base>::Type;
    constexpr unsigned lanes = Vector<Base>::lanes;
    static constexpr std::array<Base, 2 * octet> distances{
        0, 0,    0,        0,        0,        0,        0,        0,
        0, size, 2 * size, 3 * size, 4 * size, 5 * size, 6 * size, 7 * size};
    const Base* wanted = &distances[is_consecutive() ? octet : 0];
    Bases differences{};
    _Pragma("GCC unroll 8") for (unsigned i = 0; i < warp_size; i += lanes) {
      Bases some;
      Bases distance;
      std::memcpy(&some, bases + i, sizeof some);
      std::memcpy(&distance, wanted + i % octet, sizeof distance);
      differences |= (some - distance) ^ bases[i - i % octet];
    }
    const auto quarters = (Vector<std::uint64_t>::Type)differences;
    return (quarters[0] | quarters[1] | quarters[2] | quarters[3]) == 0;
  }

  std::uint32_t step_ = 0;
  std::array<std::uint64_t, octets> offsets_;
};

}  // namespace warpsim::machine
