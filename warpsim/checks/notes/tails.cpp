#include "checks/notes/tails.h"

namespace warpsim::checks {

void TailNote::on_store(const Access& access) {
  const WarpInfo& warp = *access.site.warp;
  const GridInfo& grid = *warp.block->grid;
  const unsigned lane = last_lane(access.site.lanes);
  // One thread may write for its block, as in a reduction.
  const bool is_last =
      warp.index * warp_size + lane + 1 == grid.block.volume() ||
      (warp.index == 0 && lane == 0);
  if (!is_last || warp.block->linear_index + 1 != grid.grid.volume()) return;
  const Allocation* allocation =
      context_.allocations.find(access.addresses[lane]);
  if (allocation == nullptr ||
      (lane == 0 && warp.index == 0 && grid.grid.volume() == 1))
    return;
  LastStore& last = last_stores_[allocation->address];
  const std::uint64_t end = access.addresses[lane] + access.size;
  if (last.launch != grid.id || end > last.end)
    last = {end, grid.id, grid.kernel->name, grid.grid, grid.block};
}

void TailNote::on_unwritten_tail(const Transfer& copy, std::uint64_t begin) {
  const Allocation* allocation = context_.allocations.find(copy.from);
  const auto found = last_stores_.find(allocation->address);
  if (found == last_stores_.end() || found->second.end != begin) return;
  const LastStore& last = found->second;
  const std::uint64_t written = begin - copy.from,
                      missing = copy.size - written;
  const std::uint64_t threads = last.grid.volume() * last.block.volume();
  // Less than one thread's share is the padding of a structure.
  const std::uint64_t share = (written + threads - 1) / threads;
  if (missing < share || is_library_function(last.kernel)) return;
  const HostStack& call = context_.call_of(copy.operation);
  if (!noted_.insert(&call).second) return;

  std::vector<Witness> witnesses = context_.host_places.of_launch(
      context_.call_of(last.launch), last.kernel, {last.grid, last.block});
  for (Witness& witness : context_.host_places.of_call(
           "read by " + std::string(call.call), call)) {
    witness.location = locate(*allocation, begin, nullptr);
    witnesses.push_back(std::move(witness));
  }
  context_.note(
      {"unwritten-tail",
       "no thread of " + short_name(last.kernel) + " wrote the end of a result",
       std::move(witnesses),
       "The last " + std::to_string(missing) + " of the " +
           counted(copy.size, "byte") +
           " copied to the host were never written. They begin just where the "
           "last block stopped, in a grid of " +
           extent_text(last.grid) + " with blocks of " +
           extent_text(last.block) + ".",
       "Round the number of blocks up, as in (n + threads - 1) / threads, and "
       "test each index against n."});
}

}  // namespace warpsim::checks
