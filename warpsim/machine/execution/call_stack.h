// A warp's frames of registers, and its lanes' local memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "machine/events.h"

namespace warpsim::machine {

inline constexpr std::uint32_t max_call_depth = 4096;
inline constexpr std::uint32_t max_stack_bytes = 1U << 20;

struct CallFrame : Frame {
  CallFrame* parent = nullptr;
  LaneMask lanes = 0;  // Those that have not returned.
  std::uint32_t local_end = 0;
  // The least that a GPU would need for this call and those that led to it.
  std::uint32_t least_stack_bytes = 0;
  std::vector<RegisterRow> rows;
};

// Diverged lanes make separate calls, so the frames form a tree.
class CallStack {
 public:
  CallFrame& reset(const Function& entry, LaneMask lanes);
  // Null if the stack overflows.
  CallFrame* push(const Function& function, CallFrame* parent, LaneMask lanes);
  void leave(CallFrame& frame, LaneMask lanes);
  // Moves the end of a frame's local memory. False if the stack overflows.
  bool extend(CallFrame& frame, std::uint64_t end);

  // Each lane's local memory follows the last one's, local_bytes() later.
  std::byte* local(unsigned lane) {
    return local_.data() + std::size_t{lane} * local_bytes_;
  }
  std::uint32_t local_bytes() const { return local_bytes_; }

 private:
  std::vector<std::unique_ptr<CallFrame>> frames_;
  std::size_t frames_used_ = 0;
  std::vector<CallFrame*> free_frames_;
  std::vector<std::byte> local_;
  std::uint32_t local_bytes_ = 0;
};

}  // namespace warpsim::machine
