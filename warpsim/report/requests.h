// What one warp's access costs, by the rules that traces and profiles share.
#pragma once

#include <cstdint>

#include "machine/events.h"

namespace warpsim::report {

inline constexpr std::uint32_t sector_bytes = 32;

// `addresses` is by lane, and each lane moves `size` bytes.
struct Request {
  const std::uint64_t* addresses = nullptr;
  machine::LaneMask lanes = 0;
  std::uint32_t size = 0;
};

inline Request request_of(const machine::Access& access) {
  return {access.addresses, access.site.lanes, access.size};
}

std::uint32_t distinct_addresses(const Request& request);

// The distinct sectors that it touches in global memory.
std::uint32_t sectors(const Request& request);
// Those in local memory, where a GPU interleaves the lanes' words.
std::uint32_t local_sectors(const Request& request);

// The extra turns that it takes because lanes want different words of a bank.
std::uint32_t bank_conflicts(const Request& request);

// An access's `type` in a trace or a profile.
const char* type_of(machine::AccessKind kind);

}  // namespace warpsim::report
