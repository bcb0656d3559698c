// The counts that explain a kernel's speed, by the Programming Guide's rules.
#pragma once

#include <cstdint>

#include "machine/lanes.h"

namespace warpsim::trace {

using namespace machine;

struct Counts {
  std::uint64_t instructions = 0;  // Of PTX, a warp at a time.
  std::uint64_t global_requests = 0;
  std::uint64_t sectors = 0;
  std::uint64_t shared_requests = 0;
  std::uint64_t bank_conflicts = 0;
  std::uint64_t divergent_branches = 0;
  std::uint64_t barriers = 0;  // One each time a block passes one.
  std::uint64_t atomics = 0;   // A thread at a time.
  std::uint64_t global_atomics = 0;
};

// One warp's access: `addresses` is by lane, and each lane moves `size` bytes.
struct Request {
  const std::uint64_t* addresses = nullptr;
  LaneMask lanes = 0;
  std::uint32_t size = 0;
};

// The distinct 32-byte sectors that it touches.
std::uint32_t sectors(const Request& request);

// The extra turns that it takes because lanes want different words of a bank.
std::uint32_t bank_conflicts(const Request& request);

}  // namespace warpsim::trace
