#include "checks/lock_check.h"

#include <algorithm>
#include <utility>

#include "checks/race_check.h"

namespace warpsim::checks {
namespace {

// A word that is claimed and never given back looks like a lock that is held
// for good, so only so much is kept for each thread.
constexpr std::size_t most_locks = 4, most_accesses = 256;

std::uint64_t last_source(const Site& site, unsigned lane) {
  std::uint64_t bits = 0;
  for (const RegisterUse& use : site.instruction->info->registers) {
    if (use.role == RegisterUse::Role::source)
      bits = site.frame->registers.bits(use.operand, lane);
  }
  return bits;
}

bool takes(const Access& access, unsigned lane) {
  const Site& site = access.site;
  return has_lane(access.wrote, lane) && tries_a_lock(site, lane) &&
         site.frame->registers.bits(
             first_with(site, RegisterUse::Role::destination)->operand, lane) ==
             0;
}

bool gives_back(const Access& access, unsigned lane) {
  const Trait trait = access.site.instruction->info->meaning.trait;
  const bool stores = access.kind == AccessKind::write ||
                      trait == Trait::exchange ||
                      trait == Trait::compare_and_swap;
  return stores && has_lane(access.wrote, lane) &&
         last_source(access.site, lane) == 0;
}

}  // namespace

void LockCheck::on_block_start(const BlockInfo& block) {
  BlockState& state = blocks_.start(block);
  held_count_ -= state.held.size();
  state = {};
}

void LockCheck::on_block_end(const BlockInfo& block) { on_block_start(block); }

void LockCheck::examine(const Access& access) {
  const Site& site = access.site;
  const BlockInfo& block = *site.warp->block;
  BlockState& state = blocks_[site];
  const Trait trait = site.instruction->info->meaning.trait;
  const bool may_take =
      (trait == Trait::exchange || trait == Trait::compare_and_swap) &&
      context_.facts.of(site).result_is_used;
  if (!may_take && state.held.empty()) return;
  const bool is_data = access.kind != AccessKind::atomic &&
                       access.ordering == Ordering::weak &&
                       !access.is_implicit && !context_.facts.awaits(site);

  for (const unsigned lane : EachLane(site.lanes)) {
    const std::uint32_t thread = site.warp->index * warp_size + lane;
    const Spot spot{access.space == Space::shared ? block.linear_index + 1 : 0,
                    access.addresses[lane]};
    std::size_t locks = 0;
    for (auto [at, end] = state.held.equal_range(thread); at != end; ++locks) {
      Held& held = at->second;
      if (held.lock == spot && gives_back(access, lane)) {
        release(
            site, held,
            releases(access.ordering) ? reach_of(access.scope) : Reach::none);
        at = state.held.erase(at);
        --held_count_;
        continue;
      }
      if (is_data && held.lock != spot &&
          held.accesses.size() < most_accesses) {
        // A store that the compiler has merged from two lines has neither's.
        const SourcePlace* place = site.user_place();
        if (place == nullptr && !held.accesses.empty())
          place = held.accesses.back().second.place;
        held.accesses.push_back(
            {spot,
             {site.instruction, place, block.linear_index, thread,
              state.barriers, access.kind == AccessKind::write, held.acquired,
              Reach::none}});
      }
      ++at;
    }
    if (may_take && locks < most_locks && takes(access, lane)) {
      state.held.emplace(
          thread,
          Held{spot,
               acquires(access.ordering) ? reach_of(access.scope) : Reach::none,
               {}});
      ++held_count_;
    }
  }
}

void LockCheck::on_fence(const Site& site, Ordering ordering, Scope scope) {
  for (const unsigned lane : EachLane(held_count_ != 0 ? site.lanes : 0)) {
    for (auto [at, end] = blocks_[site].held.equal_range(
             site.warp->index * warp_size + lane);
         at != end; ++at) {
      Held& held = at->second;
      if (acquires(ordering))
        held.acquired = std::max(held.acquired, reach_of(scope));
      for (auto& [spot, access] : held.accesses) {
        if (releases(ordering))
          access.released = std::max(access.released, reach_of(scope));
      }
    }
  }
}

void LockCheck::release(const Site& site, const Held& held, Reach reach) {
  const GridInfo& grid = *site.warp->block->grid;
  for (auto [spot, access] : held.accesses) {
    access.released = std::max(access.released, reach);
    std::vector<Guarded>& history = histories_[grid.id][{held.lock, spot}];
    for (const Guarded& other : history) {
      const bool same_block = other.block == access.block;
      if ((!access.writes && !other.writes) ||
          (same_block && (other.thread == access.thread ||
                          other.barriers != access.barriers)))
        continue;
      const Reach needed = same_block ? Reach::block : Reach::device;
      if (std::min(access.acquired, access.released) < needed) {
        report(grid, spot, access, other, needed);
      } else if (std::min(other.acquired, other.released) < needed) {
        report(grid, spot, other, access, needed);
      }
    }
    const auto like = std::ranges::find_if(history, [&](const Guarded& other) {
      return other.writes == access.writes &&
             other.acquired == access.acquired &&
             other.released == access.released;
    });
    (like != history.end() ? *like : history.emplace_back()) = access;
  }
}

void LockCheck::report(const GridInfo& grid, Spot spot, const Guarded& faulty,
                       const Guarded& other, Reach needed) {
  if (!reported_.emplace(faulty.instruction, other.instruction).second) return;
  const LaunchRecord launch(grid);
  const Space space = spot.first != 0 ? Space::shared : Space::global;
  const auto witness = [&](const Guarded& access) {
    return Witness{
        .action = access.writes ? "write" : "read",
        .place = place_of(access.place, access.instruction->info->ptx_line),
        .kernel = std::string(grid.kernel->name),
        .block = grid.grid.at(access.block),
        .thread = grid.block.at(access.thread),
        .location = context_.location(&launch, space, spot.second),
        .stream = grid.stream,
        .operation = grid.id};
  };
  const Witness first = witness(faulty), second = witness(other);
  const bool on_taking = faulty.acquired < needed;
  const std::string lack =
      std::string((on_taking ? faulty.acquired : faulty.released) == Reach::none
                      ? "no fence"
                      : "only a fence of block scope") +
      (on_taking ? " after it takes the lock"
                 : " before it gives the lock back");
  const std::string mend =
      "A lock orders nothing by itself. Put __threadfence() after taking it "
      "and again before giving it "
      "back, or take it with acquire order and give it back with release "
      "order.";
  if (Finding* race = context_.reporter.mention_of("race", first.place)) {
    if (std::exchange(race->mend, mend) != mend)
      race->detail += " Both hold a lock, but one has " + lack + ".";
    return;
  }
  const std::string hazard = first.action + "-after-" + second.action;
  const std::string between =
      needed == Reach::device                                 ? "blocks"
      : faulty.thread / warp_size == other.thread / warp_size ? "lanes"
                                                              : "warps";
  context_.report({"race",
                   "race in " + std::string(name_of(space)) +
                       " memory, between " + between +
                       " whose lock lacks a fence",
                   {first, second},
                   "Both touch " + first.location->phrase() +
                       " while they hold a lock, but the first has " + lack +
                       ". That did no harm in this run only because of the "
                       "order in which they got it.",
                   mend,
                   hazard,
                   between});
}

}  // namespace warpsim::checks
