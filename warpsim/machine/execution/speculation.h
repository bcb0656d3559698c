// Runs blocks without touching global memory: notes what they read and keeps
// what they write for later.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace warpsim::machine {

// Thrown when a block does something that cannot wait for its turn.
struct Misspeculation {};

// The parts of global memory that were touched: in each region, the range from
// the lowest address to the highest.
class Footprint {
 public:
  struct Range {
    std::uint64_t region;
    std::uint64_t start;
    std::uint64_t end;
  };

  void clear() { ranges_.clear(); }
  void add(const Range& range);
  void add(const Footprint& other);
  bool overlaps(const Range& range) const;
  bool overlaps(const Footprint& other) const;

 private:
  std::vector<Range> ranges_;
};

// What one block did. The object is reused.
class Speculation {
 public:
  void clear();
  // Throws if the block may have written there.
  void note_read(const Footprint::Range& range);
  // Gives room for the bytes that are to go to `to` at the commit.
  std::byte* defer_write(const Footprint::Range& range, std::byte* to);
  void commit() const;

  const Footprint& reads() const { return reads_; }
  const Footprint& writes() const { return writes_; }

 private:
  struct Write {
    std::byte* to;
    std::size_t size;
  };

  Footprint reads_;
  Footprint writes_;
  std::vector<Write> log_;
  std::vector<std::byte> bytes_;  // Of all the writes, in order.
  std::size_t bytes_used_ = 0;
};

}  // namespace warpsim::machine
