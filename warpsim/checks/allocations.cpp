#include "checks/allocations.h"

#include <algorithm>
#include <cstring>
#include <ranges>
#include <utility>

#include "machine/windows.h"
#include "report/words.h"

namespace warpsim::checks {
namespace {

constexpr std::size_t freed_remembered = 4096;
/// An index of 32 bits reaches this far from an argument, in 16-byte elements.
constexpr std::uint64_t reach_of_an_index = std::uint64_t{1} << 36;
constexpr std::uint64_t reach_of_a_slip = 1 << 16;

template <typename Map>
auto* holder(Map& map, std::uint64_t address) {
  const auto after = map.upper_bound(address);
  return after != map.begin() && std::prev(after)->second.holds(address)
             ? &std::prev(after)->second
             : nullptr;
}

}  // namespace

std::uint64_t Allocation::distance(std::uint64_t other) const {
  if (other < address) return address - other;
  return holds(other) ? 0 : other - address - size;
}

LaunchRecord::LaunchRecord(const GridInfo& grid)
    : kernel(grid.kernel),
      grid(grid.grid),
      block(grid.block),
      dynamic_shared_bytes(grid.dynamic_shared_bytes),
      stream(grid.stream) {
  int argument = 0;
  for (const Symbol& parameter : kernel->parameters) {
    const std::uint64_t end = parameter.address + parameter.size;
    for (std::uint64_t at = parameter.address; at + pointer_bytes <= end;
         at += pointer_bytes) {
      Word& word = words.emplace_back(argument, 0);
      std::memcpy(&word.value, &grid.parameters[at], pointer_bytes);
    }
    ++argument;
  }
}

void Allocations::add(const AllocationInfo& info) {
  live_[info.address] = {
      info.address,         info.size, info.kind, info.name,
      info.host_accessible, false,     false,     info.is_stream_ordered,
      info.row_bytes,       info.pitch};
}

void Allocations::add_heap_block(std::uint64_t address, std::uint64_t size) {
  if (Allocation* heap = holder(live_, address)) heap->holds_heap = true;
  heap_blocks_[address] = {
      .address = address, .size = size, .name = {}, .is_heap_block = true};
  recent_ = {};
}

std::uint64_t Allocations::free(std::uint64_t address, bool is_heap_block) {
  const auto node = (is_heap_block ? heap_blocks_ : live_).extract(address);
  if (node.empty()) return 0;
  recent_ = {};
  if (freed_.size() == freed_remembered) freed_.pop_front();
  return freed_.emplace_back(node.mapped()).size;
}

const Allocation* Allocations::find(std::uint64_t address) const {
  for (const Allocation* recent : recent_) {
    if (recent != nullptr && recent->holds(address)) return recent;
  }
  const Allocation* found = holder(live_, address);
  if (found != nullptr && found->holds_heap) {
    found = holder(heap_blocks_, address);
  }
  if (found != nullptr) recent_[next_recent_++ % recent_.size()] = found;
  return found;
}

const Allocation* Allocations::find_freed(std::uint64_t address) const {
  for (const Allocation& allocation : std::views::reverse(freed_)) {
    if (allocation.holds(address)) return &allocation;
  }
  return nullptr;
}

const Allocation* Allocations::find_near(std::uint64_t address,
                                         const LaunchRecord* launch) const {
  const Allocation* best = nullptr;
  const auto consider = [&](const Allocation* other, std::uint64_t reach) {
    if (other == nullptr || other->holds_heap) return;
    const std::uint64_t distance = other->distance(address);
    if (distance < (best != nullptr ? best->distance(address) : reach)) {
      best = other;
    }
  };
  if (launch != nullptr) {
    for (const LaunchRecord::Word& word : launch->words) {
      consider(find(word.value), reach_of_an_index);
    }
  }
  if (best != nullptr && best->distance(address) < reach_of_a_slip) return best;
  const Allocation* argument = std::exchange(best, nullptr);
  for (const Map* map : {&live_, &heap_blocks_}) {
    const auto after = map->upper_bound(address);
    if (after != map->begin()) {
      consider(&std::prev(after)->second, reach_of_a_slip);
    }
    if (after != map->end()) consider(&after->second, reach_of_a_slip);
  }
  return best != nullptr ? best : argument;
}

Location locate(const Allocation& allocation, std::uint64_t address,
                const LaunchRecord* launch) {
  Location location;
  location.base = allocation.address;
  location.size = allocation.size;
  location.offset = static_cast<std::int64_t>(address - allocation.address);
  location.object = allocation.is_heap_block
                        ? "a block from the kernel's malloc"
                        : "an allocation";
  if (!allocation.name.empty()) {
    location.symbol = short_name(allocation.name);
    location.object = "the variable " + location.symbol;
  }
  if (launch == nullptr) return location;
  for (const LaunchRecord::Word& word : launch->words) {
    if (!allocation.holds(word.value)) continue;
    location.argument = word.argument;
    if (allocation.name.empty()) {
      location.object = short_name(launch->kernel->name) + "'s " +
                        ordinal(word.argument + 1) + " argument";
    }
    break;
  }
  return location;
}

std::uint64_t shared_size(const Symbol& variable, std::uint32_t dynamic_bytes) {
  return variable.size != 0 ? variable.size : dynamic_bytes;
}

Location locate_shared(const LaunchRecord& launch, const Symbol* variable,
                       std::uint64_t address) {
  if (variable == nullptr) {
    for (const Symbol& other : launch.kernel->shared_variables) {
      if (variable == nullptr || other.address <= address) variable = &other;
    }
  }
  Location location;
  location.space = Space::shared;
  location.object = "the block's shared memory";
  if (variable != nullptr) {
    location.symbol = short_name(variable->name);
    location.object =
        (variable->size != 0 ? "the shared variable " : "the extern array ") +
        location.symbol;
    location.base = variable->address;
    location.size = shared_size(*variable, launch.dynamic_shared_bytes);
  }
  // Shared addresses have 32 bits, so a negative index wraps round.
  location.offset = static_cast<std::int32_t>(address - location.base);
  return location;
}

}  // namespace warpsim::checks
