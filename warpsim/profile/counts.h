// What a profile counts. docs/profiles.rst says what each count means.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace warpsim::profile {

struct Counts {
  std::uint64_t instructions = 0;
  std::uint64_t idle_lanes = 0;
  std::uint64_t missing_lanes = 0;  // The idle ones that the block never had.
  std::uint64_t divergent_branches = 0;
  std::uint64_t global_requests = 0;
  std::uint64_t sectors = 0;
  std::uint64_t sectors_used = 0;
  std::uint64_t bytes_used = 0;
  std::uint64_t shared_requests = 0;
  std::uint64_t bank_conflicts = 0;
  std::uint64_t local_requests = 0;
  std::uint64_t local_sectors = 0;
  std::uint64_t constant_requests = 0;
  std::uint64_t constant_replays = 0;
  std::uint64_t atomics = 0;
  std::uint64_t global_atomics = 0;
  std::uint64_t atomic_collisions = 0;

  std::uint64_t requests() const {
    return global_requests + shared_requests + local_requests +
           constant_requests;
  }
};

using NamedCount = std::pair<std::string_view, std::uint64_t Counts::*>;

inline constexpr auto named_counts = std::to_array<NamedCount>({
    {"instructions", &Counts::instructions},
    {"idle_lanes", &Counts::idle_lanes},
    {"missing_lanes", &Counts::missing_lanes},
    {"divergent_branches", &Counts::divergent_branches},
    {"global_requests", &Counts::global_requests},
    {"sectors", &Counts::sectors},
    {"sectors_used", &Counts::sectors_used},
    {"bytes_used", &Counts::bytes_used},
    {"shared_requests", &Counts::shared_requests},
    {"bank_conflicts", &Counts::bank_conflicts},
    {"local_requests", &Counts::local_requests},
    {"local_sectors", &Counts::local_sectors},
    {"constant_requests", &Counts::constant_requests},
    {"constant_replays", &Counts::constant_replays},
    {"atomics", &Counts::atomics},
    {"global_atomics", &Counts::global_atomics},
    {"atomic_collisions", &Counts::atomic_collisions},
});
static_assert(sizeof(Counts) == named_counts.size() * sizeof(std::uint64_t));

inline Counts& operator+=(Counts& total, const Counts& more) {
  for (const auto& [name, count] : named_counts) total.*count += more.*count;
  return total;
}

}  // namespace warpsim::profile
