#include "machine/execution/heap.h"

#include <algorithm>
#include <bit>
#include <iterator>

#include "machine/windows.h"

namespace warpsim::machine {

std::uint64_t Heap::allocate(std::uint64_t bytes, std::uint64_t alignment) {
  if (bytes > size_ || alignment > size_ || !std::has_single_bit(alignment))
    return 0;
  if (!created_) {
    MemoryRequest request;
    request.purpose = MemoryRequest::Purpose::heap;
    request.size = size_;
    gaps_[host_.allocate(request).address] = size_;
    created_ = true;
  }

  // A spare granule keeps a small overrun out of the next allocation.
  constexpr std::uint64_t granule = 16;
  bytes = align_up(bytes, granule) + granule;
  const auto gap = find_gap(bytes + std::max(alignment, granule) - granule);
  if (gap == gaps_.end()) return 0;
  const std::uint64_t address = align_up(gap->first, alignment);
  const std::uint64_t end = gap->first + gap->second;
  gap->second = address - gap->first;
  if (gap->second == 0) gaps_.erase(gap);
  if (address + bytes < end) gaps_[address + bytes] = end - (address + bytes);
  allocations_[address] = bytes;
  last_address_ = address;
  return address;
}

bool Heap::free(std::uint64_t address) {
  auto allocation = allocations_.extract(address);
  if (allocation.empty()) return false;
  const auto merge_with_next = [&](Ranges::iterator gap) {
    const auto next = std::next(gap);
    if (next == gaps_.end() || next->first != gap->first + gap->second) return;
    gap->second += next->second;
    gaps_.erase(next);
  };
  const auto gap = gaps_.insert(std::move(allocation)).position;
  merge_with_next(gap);
  if (gap != gaps_.begin()) merge_with_next(std::prev(gap));
  return true;
}

// Searches on from the last allocation, so that freed memory rests a while.
Heap::Ranges::iterator Heap::find_gap(std::uint64_t bytes) {
  const auto fits = [&](const auto& gap) { return gap.second >= bytes; };
  const auto middle = gaps_.upper_bound(last_address_);
  const auto later = std::find_if(middle, gaps_.end(), fits);
  if (later != gaps_.end()) return later;
  const auto earlier = std::find_if(gaps_.begin(), middle, fits);
  return earlier != middle ? earlier : gaps_.end();
}

}  // namespace warpsim::machine
