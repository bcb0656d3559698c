#include "checks/values/causes.h"

#include <array>
#include <limits>
#include <utility>

#include "report/words.h"

namespace warpsim::checks {

template <typename Describe>
Cause Causes::intern(const Key& key, Excuses excuses,
                     const Describe& describe) {
  if (const auto found = causes_.find(key); found != causes_.end()) {
    return found->second;
  }
  // Out of numbers, share one with the same load of another array, if any.
  if (entries_.size() > std::numeric_limits<Cause>::max()) {
    const auto same = causes_.lower_bound({get<0>(key), get<1>(key), 0, false});
    return same != causes_.end() && get<0>(same->first) == get<0>(key)
               ? same->second
               : never_written;
  }
  entries_.push_back({describe(), excuses});
  return causes_[key] = entries_.size() - 1;
}

Cause Causes::of_load(const Access& access, unsigned lane,
                      Neighbours neighbours) {
  const Site& site = access.site;
  const std::uint64_t address = access.addresses[lane];
  const bool shared = access.space == Space::shared;
  const Allocation* allocation =
      shared ? nullptr : context_.allocations.find(address);
  const std::uint64_t base = allocation != nullptr && !allocation->is_heap_block
                                 ? allocation->address
                                 : 0;
  const InstructionFacts& facts = context_.facts.of(site);
  const Excuses excuses{
      neighbours == Neighbours::within ||
          (neighbours == Neighbours::before && facts.copies_a_piece) ||
          facts.updates_a_field,
      site.warp->block->grid->kernel, shared ? site.instruction : nullptr};
  return intern(
      {site.instruction, site.user_place(), base, excuses.is_padding}, excuses,
      [&] {
        const LaunchRecord launch(*site.warp->block->grid);
        Witness witness = witness_of(action_of(access.kind), site, lane);
        witness.location = context_.location(&launch, access.space, address);
        witness.bytes = access.size;
        return Finding{
            "uninitialised",
            "use of uninitialised " + std::string(name_of(access.space)) +
                " memory",
            {witness},
            "Nothing has been written to " + witness.location->phrase(),
            shared
                ? "Write every element that is read, then call "
                  "__syncthreads(): "
                  "shared memory starts with leftovers."
                : "Set the memory first, with cudaMemset, a copy or a kernel: "
                  "allocating it does not clear it."};
      });
}

Cause Causes::of_shuffle(const Site& site, unsigned lane, unsigned source,
                         LaneMask members) {
  return intern({site.instruction, site.user_place(), 0, false}, {}, [&] {
    return Finding{
        "wrong-mask",
        "shuffle from a lane that takes no part",
        {witness_of("shuffle", site, lane)},
        "It reads lane " + std::to_string(source) + ", which " +
            (has_lane(members, source)
                 ? "has exited or does not exist"
                 : "is not in the mask " + hexadecimal(members)) +
            ", so the result is undefined",
        "Keep every lane that is read in the call and in its mask, with a "
        "neutral value if it has no data."};
  });
}

void Causes::use(Cause cause, Use use, const Site* site, unsigned lane) {
  Entry& entry = entries_[cause];
  if (cause <= never_written || entry.used) return;
  const Excuses& excuses = entry.excuses;
  if (use == Use::host && excuses.is_padding) return;
  if (use == Use::branch && excuses.load != nullptr &&
      context_.suppressions.drop(Pattern::branches_on_unwritten_shared,
                                 *excuses.kernel, {excuses.load})) {
    return;
  }
  entry.used = true;
  unreported_.push_back(cause);

  constexpr std::array outcomes = {"decides a branch", "goes into an address",
                                   "reaches the host"};
  Finding& finding = entry.finding;
  finding.detail +=
      std::string(", and the value ") + outcomes[static_cast<int>(use)] + ".";
  if (site != nullptr && place_of(*site) != finding.witnesses.front().place) {
    finding.witnesses.push_back(witness_of("used", *site, lane));
  }
}

void Causes::report() {
  Reporter& reporter = context_.reporter;
  for (const Cause cause : std::exchange(unreported_, {})) {
    const Finding& finding = entries_[cause].finding;
    const Place& place = finding.witnesses.front().place;
    if (!reporter.mention_of("race", place) &&
        !reporter.mention_of("out-of-bounds", place) &&
        !reporter.mention_of(finding.kind, place)) {
      context_.report(finding);
    }
  }
}

}  // namespace warpsim::checks
