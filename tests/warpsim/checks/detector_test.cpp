// Seeded random executions, judged by both the detector and the oracle. Each
// grows for a while by steps that do not race, then ends in one that does.
#include "checks/races/detector.h"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <numeric>
#include <random>
#include <set>

#include "machine/lanes.h"
#include "oracle.h"

namespace warpsim::checks::races {
using machine::all_lanes;
using machine::EachLane;

namespace {

using oracle::LaneAccess;

constexpr unsigned blocks_a_grid = 2;
constexpr unsigned block_count = 2 * blocks_a_grid;
constexpr unsigned block_threads = 36;          // A full warp and a ragged one.
constexpr std::uint64_t data = page_size - 64;  // It spans two pages.
constexpr std::uint64_t flags = 4 * page_size;

/// Two grids in two streams, or one after the other, that take random steps.
class Execution {
 public:
  /// With `signals`, it also has fences, flags and partial barriers.
  Execution(unsigned seed, bool signals) : random_(seed), signals_(signals) {
    const bool in_one_stream = below(2) == 0;
    detector_.streams().enqueue(1, 1, {});
    detector_.streams().enqueue(2, in_one_stream ? 1 : 2, {});
    oracle_.threads.resize(std::size_t{block_count} * block_threads);
    start_grid(0);
    grow(in_one_stream ? 20 : 5);
    start_grid(1);
    if (in_one_stream) {
      first_block_ = blocks_a_grid;
      for (oracle::Thread& thread : oracle_.threads) {
        for (std::size_t i = 0; i < oracle_.accesses.size(); ++i) {
          thread.before.set(i);
        }
      }
    }
    grow(below(120));
  }

  const std::set<std::uint32_t>& reported_sites() const { return reported_; }

  /// Makes an access that races. Gives the sites of all that it races with.
  std::set<std::uint32_t> race() {
    while (true) {
      const Step step = data_access();
      std::set<std::uint32_t> sites = rival_sites(step);
      if (sites.empty()) continue;
      detector_.access(*step.warp, step.shared, step.as_access());
      return sites;
    }
  }

 private:
  struct Step {
    Warp* warp = nullptr;
    Shadow* shared = nullptr;
    Lanes lanes = 0;
    std::array<std::uint64_t, 32> addresses{};
    LaneAccess each;

    Access as_access() const {
      return {.lanes = lanes,
              .addresses = addresses,
              .size = each.size,
              .site = each.site,
              .writes = each.writes,
              .strength = each.strength};
    }
  };

  unsigned below(unsigned limit) { return random_() % limit; }

  void start_grid(unsigned grid) {
    Operation& operation = detector_.streams().start(
        grid + 1, std::uint64_t{2} * blocks_a_grid, detector_.now());
    for (unsigned i = 0; i < blocks_a_grid; ++i, ++end_block_) {
      blocks_[end_block_].start(operation, i, block_threads, detector_.now());
      for (unsigned thread = 0; thread < block_threads; ++thread) {
        oracle_.threads[end_block_ * block_threads + thread].block = end_block_;
      }
    }
  }

  // Favours a few threads, or chains of synchronisation would seldom form.
  Step some_lanes() {
    Step step;
    step.each.block = first_block_ + below(end_block_ - first_block_);
    step.warp = &blocks_[step.each.block].warps[below(2)];
    const std::array<Lanes, 6> choices = {1, 1,         2,
                                          3, all_lanes, 1U | below(~0U)};
    step.lanes = choices[below(choices.size())] & step.warp->lanes;
    step.each.site = next_site_++;
    return step;
  }

  static std::vector<LaneAccess> by_lane(const Step& step) {
    std::vector<LaneAccess> accesses;
    const unsigned warp = step.warp->id - step.warp->block->first_warp;
    for (const unsigned lane : EachLane(step.lanes)) {
      LaneAccess& access = accesses.emplace_back(step.each);
      access.thread = step.each.block * block_threads + warp * 32 + lane;
      // Each block's shared memory lies apart.
      const std::uint64_t base =
          step.shared != nullptr ? (step.each.block + 1) << 20 : 0;
      access.address = base + step.addresses[lane];
    }
    return accesses;
  }

  static std::vector<std::size_t> threads_of(const Step& step) {
    std::vector<std::size_t> threads;
    for (const auto& access : by_lane(step)) threads.push_back(access.thread);
    return threads;
  }

  Step data_access() {
    Step step = some_lanes();
    if (in_shared_) step.shared = &shared_[step.each.block];
    step.each.size = below(2) == 0 ? 4 : 1U << below(5);
    step.each.writes = below(2) == 0;
    step.each.strength = below(3) == 0 ? Strength(1 + below(2)) : weak;
    const unsigned first = below(8);
    const unsigned pattern = below(4);
    for (unsigned lane = 0; lane < 32; ++lane) {
      const unsigned element =
          first + (pattern < 3 ? pattern * lane : below(64));
      step.addresses[lane] = data + std::uint64_t{element} * step.each.size;
    }
    return step;
  }

  std::set<std::uint32_t> rival_sites(const Step& step) const {
    std::set<std::uint32_t> sites;
    const std::vector<LaneAccess> accesses = by_lane(step);
    for (const LaneAccess& access : accesses) {
      for (const std::size_t rival : oracle_.rivals(access)) {
        sites.insert(oracle_.accesses[rival].site);
      }
      for (const LaneAccess& other : accesses) {
        if (other.thread != access.thread && other.conflicts_with(access)) {
          sites.insert(access.site);
        }
      }
    }
    return sites;
  }

  bool performed(const Step& step) {
    if (!rival_sites(step).empty()) return false;
    for (const LaneAccess& access : by_lane(step)) oracle_.perform(access);
    return true;
  }

  void use_flag() {
    Step step = some_lanes();
    const unsigned flag = below(4) == 0 ? below(3) : 0;
    const unsigned kind = below(4);  // Load, store, or else exchange.
    step.each.size = 4;
    step.each.writes = kind != 0;
    step.each.strength = flag == 2 ? strong_in_block : strong_everywhere;
    step.addresses.fill(flags + std::uint64_t{4} * flag);
    if (flag == 2 && step.each.block != first_block_) return;
    if (!performed(step)) return;

    Access access = step.as_access();
    access.observes = kind != 1;
    access.replacing = kind == 1 ? step.lanes : 0;
    access.acquires = below(2) == 0;
    access.releases = below(2) == 0;
    detector_.access(*step.warp, nullptr, access);
    if (kind == 1) oracle_.replace(step.addresses[0]);
    for (const LaneAccess& lane : by_lane(step)) {
      if (access.writes) oracle_.publish(lane, access.releases);
    }
    for (const LaneAccess& lane : by_lane(step)) {
      if (access.observes) oracle_.observe(lane, access.acquires);
    }
  }

  void fence() {
    const Step step = some_lanes();
    const Reach reach = below(3) == 0 ? within_block : everywhere;
    step.warp->fence(step.lanes, reach, true, true, detector_.now());
    for (const std::size_t thread : threads_of(step)) {
      oracle_.fence(thread, reach == everywhere);
    }
  }

  void synchronise() {
    Step step = some_lanes();
    Block& block = *step.warp->block;
    if (!signals_) step.lanes = step.warp->lanes;
    std::vector<std::size_t> members = threads_of(step);
    const unsigned kind = below(signals_ ? 3 : 2);
    if (kind == 0) {
      step.warp->synchronise(step.lanes, detector_.now());
    } else if (kind == 1) {
      members.resize(block_threads);
      std::iota(members.begin(), members.end(),
                step.each.block * block_threads);
      block.synchronise(detector_.now());
    } else {
      block.arrive(1, *step.warp, step.lanes, true, detector_.now());
      step.warp = &block.warps[step.warp == block.warps.data() ? 1 : 0];
      step.lanes = step.warp->lanes;
      block.arrive(1, *step.warp, step.lanes, true, detector_.now());
      block.open(1);
      for (const std::size_t other : threads_of(step)) members.push_back(other);
    }
    oracle_.barrier(members);
  }

  void grow(unsigned steps) {
    while (steps-- > 0 && oracle_.accesses.size() + 32 < oracle::max_accesses) {
      const unsigned kind = below(signals_ ? 9 : 5);
      if (kind < 4) {
        const Step step = data_access();
        if (performed(step)) {
          detector_.access(*step.warp, step.shared, step.as_access());
        }
      } else if (kind == 4) {
        synchronise();
      } else if (kind == 5) {
        fence();
      } else {
        use_flag();
      }
    }
  }

  std::mt19937 random_;
  bool signals_;
  bool in_shared_ = below(2) == 0;
  std::set<std::uint32_t> reported_;
  Detector detector_{
      [this](const Race& race) { reported_.insert(race.earlier.site); }};
  oracle::Oracle oracle_;
  std::array<Block, block_count> blocks_;
  std::array<Shadow, block_count> shared_;
  unsigned first_block_ = 0, end_block_ = 0;
  std::uint32_t next_site_ = 0;
};

/// Checks that nothing false is reported, and counts the races not found.
unsigned missed_races(unsigned executions, bool signals) {
  unsigned missed = 0;
  for (unsigned seed = 0; seed < executions; ++seed) {
    CAPTURE(seed);
    Execution execution(seed, signals);
    REQUIRE(execution.reported_sites().empty());
    const std::set<std::uint32_t> rivals = execution.race();
    REQUIRE(std::ranges::includes(rivals, execution.reported_sites()));
    missed += execution.reported_sites().empty() ? 1 : 0;
  }
  return missed;
}

TEST_CASE("Under barriers and stream order the detector is the oracle") {
  CHECK(missed_races(3000, false) == 0);
}

// The shadow keeps a bounded history of each byte, so with fences and partial
// barriers it can lose a race with one of many earlier readers.
TEST_CASE("With fences and flags it never errs, and seldom misses") {
  CHECK(missed_races(3000, true) <= 15);
}

}  // namespace
}  // namespace warpsim::checks::races
