#include "runtime/graphs/footprint.h"

#include <algorithm>

namespace warpsim::runtime {
namespace {

constexpr uint64_t chunk_bytes = 32 << 20;
constexpr OperationId not_yet_known = UINT64_MAX;

}  // namespace

bool Footprint::Chunk::is_held() const {
  return std::ranges::any_of(tenants, [](const auto& tenant) {
    const auto reservation = tenant.lock();
    return reservation && reservation->is_allocated();
  });
}

void Footprint::cover(std::span<const std::shared_ptr<Reservation>> allocations,
                      StreamId stream,
                      const std::function<bool(OperationId)>& is_over) {
  uint64_t needed = 0;
  for (const auto& allocation : allocations) needed += allocation->info.size;
  size_t wanted = round_up(needed, chunk_bytes) / chunk_bytes;
  const Chunk taken{
      stream, not_yet_known, {allocations.begin(), allocations.end()}};
  for (Chunk& chunk : chunks_) {
    if (wanted > 0 && !chunk.is_held() &&
        (chunk.stream == stream || is_over(chunk.last_use))) {
      chunk = taken;
      --wanted;
    }
  }
  chunks_.insert(chunks_.end(), wanted, taken);
  used_high = std::max(used_high, bytes());
  reserved_high = std::max(reserved_high, bytes());
}

void Footprint::note_end(OperationId operation) {
  for (Chunk& chunk : chunks_) {
    if (chunk.last_use == not_yet_known) chunk.last_use = operation;
  }
}

void Footprint::trim(const std::function<bool(OperationId)>& is_over) {
  std::erase_if(chunks_, [&](const Chunk& chunk) {
    return !chunk.is_held() && is_over(chunk.last_use);
  });
}

uint64_t Footprint::bytes() const { return chunks_.size() * chunk_bytes; }

}  // namespace warpsim::runtime
