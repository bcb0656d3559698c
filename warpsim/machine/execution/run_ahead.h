// Spreads blocks over the CPU's cores and still gives the result of one core.
//
// A batch of blocks runs at once, each with its writes held back. When a
// block's turn comes its writes are made, provided that it read nothing that an
// earlier block of the batch wrote. Otherwise, or if it used an atomic, the
// clock or printf, or met a fault, it runs again in its turn, as do all later
// blocks of that kernel. So even a program with races gives one answer.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <vector>

#include "machine/execution/block.h"
#include "machine/execution/speculation.h"

namespace warpsim::machine {

class RunAhead {
 public:
  struct Result {
    std::uint64_t steps = 0;
    Time duration = 0;
  };

  explicit RunAhead(Device& device) : device_(device) {}

  // Completes the block whose turn it is, if it can. `runs_alone` says that no
  // other grid or block is under way.
  std::optional<Result> take(const Grid& grid, std::uint64_t block,
                             bool runs_alone);
  // Whether the host has something to do at a set time, which a block that
  // polls memory would stop for.
  void set_host_waits(bool waits) { host_waits_ = waits; }
  bool has_results() const { return next_ < size_; }
  void discard() { next_ = size_ = 0; }

 private:
  struct alignas(64) Attempt {
    Speculation speculation;
    std::optional<Result> result;
  };
  struct alignas(64) Helper {
    explicit Helper(Device& device) : worker(device) {}
    Worker worker;
    Block block;
  };

  std::size_t batch_size(const Grid& grid, std::uint64_t first) const;
  void run_batch(const Grid& grid, std::uint64_t first);
  bool attempt(Helper& helper, const Grid& grid, std::uint64_t block,
               Attempt& attempt) const;

  Device& device_;
  std::deque<Helper> helpers_;
  std::vector<Attempt> attempts_;
  std::size_t next_ = 0;
  std::size_t size_ = 0;
  bool host_waits_ = false;
  std::set<const Kernel*> needs_order_;  // Running ahead has failed for these.
  Footprint written_;                    // By this batch so far.
};

}  // namespace warpsim::machine
