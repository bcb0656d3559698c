#include "machine/address_space.h"

#include <iterator>

namespace warpsim::machine {

void AddressSpace::map(const Region& region) {
  regions_[region.address] = region;
}

void AddressSpace::unmap(std::uint64_t address) { regions_.erase(address); }

const Region* AddressSpace::find(std::uint64_t address) const {
  const auto after = regions_.upper_bound(address);
  if (after == regions_.begin()) return nullptr;
  const Region& region = std::prev(after)->second;
  return region.holds(address, 1) ? &region : nullptr;
}

std::byte* AddressSpace::bytes_at(std::uint64_t address,
                                  std::uint64_t length) const {
  const Region* region = find(address);
  if (region == nullptr || !region->holds(address, length)) return nullptr;
  return region->bytes + (address - region->address);
}

}  // namespace warpsim::machine
