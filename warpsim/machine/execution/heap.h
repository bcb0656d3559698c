// The heap behind malloc and free in kernels. Its books are kept out of the
// kernels' reach, so that no overrun can damage them.
#pragma once

#include <cstdint>
#include <map>

#include "machine/host.h"

namespace warpsim::machine {

class Heap {
 public:
  explicit Heap(Host& host) : host_(host) {}

  void set_size(std::uint64_t bytes) { size_ = bytes; }
  // 0 if there is no room, or if the alignment is no power of two.
  std::uint64_t allocate(std::uint64_t bytes, std::uint64_t alignment);
  // False if the address is not that of a live allocation.
  bool free(std::uint64_t address);

 private:
  using Ranges = std::map<std::uint64_t, std::uint64_t>;  // Address to size.

  Ranges::iterator find_gap(std::uint64_t bytes);

  Host& host_;
  std::uint64_t size_ = 8 << 20;
  bool created_ = false;
  Ranges gaps_;
  Ranges allocations_;
  std::uint64_t last_address_ = 0;
};

}  // namespace warpsim::machine
