// The physical memory that a device keeps for graphs' allocations. As with a
// pool, only the accounts are real.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "runtime/memory.h"

namespace warpsim::runtime {

class Footprint {
 public:
  // Finds room for a launch in `stream`. It may share with launches before it
  // in that stream and with those that are over, unless their memory lives on.
  void cover(std::span<const std::shared_ptr<Reservation>> allocations,
             StreamId stream, const std::function<bool(OperationId)>& is_over);
  // The launch for which room was last found ends with this operation.
  void note_end(OperationId operation);
  void trim(const std::function<bool(OperationId)>& is_over);

  uint64_t bytes() const;
  uint64_t used_high = 0, reserved_high = 0;

 private:
  struct Chunk {
    StreamId stream = 0;
    OperationId last_use = 0;
    std::vector<std::weak_ptr<Reservation>> tenants;

    bool is_held() const;
  };

  std::vector<Chunk> chunks_;
};

}  // namespace warpsim::runtime
