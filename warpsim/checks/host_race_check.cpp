#include "checks/host_race_check.h"

#include <ranges>
#include <utility>

#include "machine/windows.h"

namespace warpsim::checks {

void HostRaceCheck::on_allocate(const AllocationInfo& allocation) {
  if (!allocation.host_accessible) return;
  // What the runtime allocates has its last page to itself.
  const bool is_the_programs_own =
      allocation.kind == MemoryKind::registered ||
      (has_narrow_pointers && allocation.kind == MemoryKind::variable);
  std::uint64_t end = allocation.address + allocation.size;
  if (!is_the_programs_own) end = (end + page_size - 1) / page_size * page_size;
  ranges_[allocation.address] = {allocation.address, end};
  if (allocation.kind == MemoryKind::managed ||
      allocation.kind == MemoryKind::variable)
    managed_.insert(allocation.address);
}

void HostRaceCheck::on_free(const Allocation& allocation, OperationId by,
                            const HostCall& call) {
  ranges_.erase(allocation.address);
  managed_.erase(allocation.address);
  if (by != 0 || !allocation.is_stream_ordered) return;
  auto unseen = races_.unseen_by_host(
      {allocation.address, allocation.address + allocation.size}, true);
  if (!unseen) return;
  const std::string name(call.name);
  for (Witness& witness :
       context_.host_places.of_call(name, context_.capture(call)))
    unseen->witnesses.push_back(std::move(witness));
  context_.report({"freed", name + " of memory that may still be in use",
                   std::move(unseen->witnesses),
                   "The host has not waited for the work that touches it.",
                   stream_ordered_mend});
}

void HostRaceCheck::on_enqueue(const Operation& operation) {
  if (operation.kind == Operation::Kind::kernel) kernels_.insert(operation.id);
  for (const std::uint64_t address : operation.addresses) {
    const Allocation* allocation =
        ranges_.empty() ? nullptr : context_.allocations.find(address);
    if (allocation == nullptr || !allocation->host_accessible) continue;
    named_[operation.id].push_back(allocation->address);
    ++users_[allocation->address];
  }
}

void HostRaceCheck::on_seen(OperationId id) {
  kernels_.erase(id);
  const auto named = named_.extract(id);
  if (named.empty()) return;
  for (const std::uint64_t address : named.mapped()) {
    if (--users_[address] == 0) users_.erase(address);
  }
}

// A kernel can follow pointers to managed memory that its arguments do not
// name.
std::vector<Range> HostRaceCheck::memory_in_use() const {
  std::vector<Range> in_use;
  for (const auto& [address, count] : std::views::reverse(users_)) {
    if (in_use.size() == most_watched_ranges) break;
    if (ranges_.contains(address)) in_use.push_back(ranges_.at(address));
  }
  for (const std::uint64_t address : std::views::reverse(managed_)) {
    if (kernels_.empty() || in_use.size() == most_watched_ranges) break;
    if (!users_.contains(address)) in_use.push_back(ranges_.at(address));
  }
  return in_use;
}

void HostRaceCheck::on_host_access(const HostAccess& access) {
  if (!races_.streams().is_idle())
    touches_[access.writes][access.bytes.begin] = {
        access, races_.streams().latest_id()};
  if (suspects_.contains(access.stack)) return;
  if (auto unseen = races_.unseen_by_host(access.bytes, access.writes)) {
    suspect(unseen->operation, std::move(unseen->witnesses), unseen->writes,
            access, nullptr);
  }
}

const HostRaceCheck::Touch* HostRaceCheck::conflict(OperationId id, Range bytes,
                                                    bool writes) const {
  for (std::size_t kind = writes ? 0 : 1; kind < touches_.size(); ++kind) {
    for (auto at = touches_[kind].lower_bound(bytes.begin);
         at != touches_[kind].end() && at->first < bytes.end; ++at) {
      if (id <= at->second.latest &&
          !suspects_.contains(at->second.access.stack))
        return &at->second;
    }
  }
  return nullptr;
}

void HostRaceCheck::on_transfer(OperationId id, Range bytes, bool writes) {
  if (const Touch* touch = conflict(id, bytes, writes)) {
    const HostStack& call = context_.call_of(id);
    suspect(
        id,
        context_.host_places.of_call(
            (writes ? "write by " : "read by ") + std::string(call.call), call),
        writes, touch->access, nullptr);
  }
}

void HostRaceCheck::examine(const Access& access) {
  const Site& site = access.site;
  const bool is_strong =
      access.is_volatile || access.ordering != Ordering::weak;
  if (is_strong) {
    const Allocation* allocation =
        context_.allocations.find(access.addresses[first_lane(site.lanes)]);
    if (allocation != nullptr && allocation->host_accessible &&
        (access.scope == Scope::system || context_.facts.awaits(site))) {
      excused_to_ = races_.streams().latest_id();
    }
  }
  const GridInfo& grid = *site.warp->block->grid;
  if (grid.id <= excused_to_ || (touches_[0].empty() && touches_[1].empty()))
    return;
  const bool writes = access.kind != AccessKind::read;
  for (const unsigned lane : EachLane(site.lanes)) {
    if (const Touch* touch = conflict(
            grid.id,
            {access.addresses[lane], access.addresses[lane] + access.size},
            writes)) {
      const LaunchRecord launch(grid);
      suspect(grid.id, {witness_of(action_of(access.kind), site, lane)}, writes,
              touch->access, &launch);
    }
  }
}

void HostRaceCheck::on_fence(Scope scope) {
  if (scope == Scope::system) excused_to_ = races_.streams().latest_id();
}

void HostRaceCheck::suspect(OperationId id, std::vector<Witness> device,
                            bool writes, const HostAccess& host,
                            const LaunchRecord* launch) {
  if (id <= excused_to_) return;
  suspects_[host.stack] = {
      id, std::move(device), writes, host,
      context_.location(launch, Space::global, host.bytes.begin)};
}

void HostRaceCheck::settle() {
  touches_ = {};
  for (auto& [addresses, race] : std::exchange(suspects_, {})) {
    if (race.operation <= excused_to_) continue;
    HostStack stack{"", std::vector(addresses.begin(), addresses.end())};
    std::erase(stack.return_addresses, nullptr);
    const std::string action = race.host.writes ? "write" : "read";
    std::vector<Witness> witnesses =
        context_.host_places.of_call(action + " by the host", stack);
    witnesses.insert(witnesses.end(), race.device.begin(), race.device.end());
    for (Witness& witness : witnesses) witness.location = race.location;
    const std::string hazard =
        action + "-after-" + (race.device_writes ? "write" : "read");
    context_.report(
        {"race",
         "race in global memory, " + hazard +
             " between the host and the device",
         std::move(witnesses),
         "Both touch " + race.location.phrase() +
             ". A launch or an asynchronous copy returns at once, and the host "
             "had not waited for this one.",
         "Wait with cudaDeviceSynchronize, cudaStreamSynchronize or "
         "cudaEventSynchronize before the host touches the memory.",
         hazard, "host"});
  }
}

}  // namespace warpsim::checks
