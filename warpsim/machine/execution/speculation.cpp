#include "machine/execution/speculation.h"

#include <algorithm>
#include <cstring>

namespace warpsim::machine {
namespace {

// A block that writes more runs in its turn instead.
constexpr std::size_t most_bytes = 1 << 20;

}  // namespace

void Footprint::add(const Range& range) {
  for (Range& known : ranges_) {
    if (known.region != range.region) continue;
    known.start = std::min(known.start, range.start);
    known.end = std::max(known.end, range.end);
    return;
  }
  constexpr std::size_t most_regions = 64;
  if (ranges_.size() < most_regions) {
    ranges_.push_back(range);
  } else {
    ranges_.back().start = std::min(ranges_.back().start, range.start);
    ranges_.back().end = std::max(ranges_.back().end, range.end);
  }
}

void Footprint::add(const Footprint& other) {
  for (const Range& range : other.ranges_) add(range);
}

bool Footprint::overlaps(const Range& range) const {
  return std::ranges::any_of(ranges_, [&](const Range& known) {
    return range.start < known.end && known.start < range.end;
  });
}

bool Footprint::overlaps(const Footprint& other) const {
  return std::ranges::any_of(
      other.ranges_, [&](const Range& range) { return overlaps(range); });
}

void Speculation::clear() {
  reads_.clear();
  writes_.clear();
  log_.clear();
  bytes_used_ = 0;
}

void Speculation::note_read(const Footprint::Range& range) {
  if (writes_.overlaps(range)) throw Misspeculation{};
  reads_.add(range);
}

std::byte* Speculation::defer_write(const Footprint::Range& range,
                                    std::byte* to) {
  writes_.add(range);
  const std::size_t size = range.end - range.start;
  if (!log_.empty() && log_.back().to + log_.back().size == to) {
    log_.back().size += size;
  } else {
    log_.push_back({to, size});
  }
  bytes_used_ += size;
  if (bytes_used_ > bytes_.size()) {
    if (bytes_used_ > most_bytes) throw Misspeculation{};
    bytes_.resize(2 * bytes_used_);
  }
  return &bytes_[bytes_used_ - size];
}

void Speculation::commit() const {
  const std::byte* from = bytes_.data();
  for (const Write& write : log_) {
    std::memcpy(write.to, from, write.size);
    from += write.size;
  }
}

}  // namespace warpsim::machine
