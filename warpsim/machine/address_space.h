// The global memory that one device can reach.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

namespace warpsim::machine {

// Kernels may touch every byte of a region. An access outside all regions is an
// illegal address; finer bounds are for observers to check.
struct Region {
  std::uint64_t address = 0;  // As kernels see it; below 2^47.
  std::uint64_t size = 0;
  std::byte* bytes = nullptr;  // Congruent to `address` modulo 16.
  bool read_only = false;      // As .const variables are.

  bool holds(std::uint64_t start, std::uint64_t length) const {
    return start - address < size && length <= size - (start - address);
  }
};

class AddressSpace {
 public:
  // Regions must not overlap. Neither call may be made while the machine runs,
  // except from Host::allocate.
  void map(const Region& region);
  void unmap(std::uint64_t address);

  const Region* find(std::uint64_t address) const;
  // Null unless one region holds the whole range.
  std::byte* bytes_at(std::uint64_t address, std::uint64_t length) const;

 private:
  std::map<std::uint64_t, Region> regions_;
};

}  // namespace warpsim::machine
