#include "checks/notes/leaks.h"

#include <algorithm>

namespace warpsim::checks {
namespace {

constexpr std::size_t rounds_of_a_leak = 4;

}  // namespace

void LeakNote::on_allocate(const AllocationInfo& allocation) {
  if (allocation.call.name.empty() || allocation.kind == MemoryKind::registered)
    return;
  const HostStack* call = &context_.capture(allocation.call);
  live_[allocation.address] = {{call, nullptr}, round_, allocation.size};
  if (++call_counts_[call] == rounds_of_a_leak)
    context_.host_places.note_source_files();
}

void LeakNote::on_heap_allocate(const Site& site, std::uint64_t address,
                                std::uint64_t size) {
  if (const SourcePlace* place = site.user_place())
    live_[address] = {{nullptr, place}, site.warp->block->grid->id, size};
}

void LeakNote::on_program_end() {
  struct Leak {
    Caller caller;
    std::set<std::uint64_t> rounds;
    std::uint64_t count = 0, bytes = 0;
  };
  std::map<Caller, Leak> by_caller;
  for (const auto& [address, live] : live_) {
    Leak& leak = by_caller[live.caller];
    leak.caller = live.caller;
    leak.rounds.insert(live.round);
    ++leak.count;
    leak.bytes += live.size;
  }
  std::multimap<std::uint64_t, Leak, std::greater<>> by_size;
  for (const auto& [caller, leak] : by_caller) {
    if (leak.rounds.size() >= rounds_of_a_leak)
      by_size.emplace(leak.bytes, leak);
  }
  for (const auto& [bytes, leak] : by_size) {
    const auto [call, place] = leak.caller;
    const std::string name(call != nullptr ? call->call : "malloc");
    context_.note({"leak", name + " leaks again and again",
                   call != nullptr
                       ? context_.host_places.of_call(name, *call)
                       : std::vector<Witness>{{name, place_of(place, 0)}},
                   "It made " + counted(leak.count, "allocation") + ", of " +
                       counted(bytes, "byte") +
                       " in all, that were never freed. A longer run would use "
                       "up the memory.",
                   "Free the memory after its last use, or allocate it once "
                   "and use it again."});
  }
}

}  // namespace warpsim::checks
