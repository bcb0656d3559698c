#include "machine/execution/call_stack.h"

#include <algorithm>
#include <cstring>

#include "machine/windows.h"

namespace warpsim::machine {
namespace {

// As on a GPU, an index just outside a local array is no fault.
constexpr std::uint32_t stack_margin = 32;

}  // namespace

CallFrame& CallStack::reset(const Function& entry, LaneMask lanes) {
  frames_used_ = 0;
  free_frames_.clear();
  local_.clear();
  local_bytes_ = 0;
  // Decoding has limited a frame to less than a whole stack.
  return *push(entry, nullptr, lanes);
}

CallFrame* CallStack::push(const Function& function, CallFrame* parent,
                           LaneMask lanes) {
  CallFrame* frame = nullptr;
  if (free_frames_.empty()) {
    if (frames_used_ == frames_.size()) {
      frames_.push_back(std::make_unique<CallFrame>());
    }
    frame = frames_[frames_used_].get();
    frame->slot = static_cast<std::uint32_t>(frames_used_++);
  } else {
    frame = free_frames_.back();
    free_frames_.pop_back();
  }

  frame->function = &function;
  frame->caller = frame->parent = parent;
  frame->call = nullptr;
  frame->lanes = lanes;
  frame->least_stack_bytes = parent != nullptr ? parent->least_stack_bytes : 0;
  const std::uint32_t start =
      parent != nullptr ? parent->local_end : stack_margin;
  const std::uint32_t low_bits = function.local_alignment - 1;
  frame->local_base = frame->local_end = (start + low_bits) & ~low_bits;
  if (function.local_bytes > 0 &&
      !extend(*frame, frame->local_base + function.local_bytes)) {
    return nullptr;
  }

  if (frame->rows.size() < function.register_rows) {
    frame->rows.resize(function.register_rows);
  }
  // No instruction has a constant for a destination.
  auto* constants = const_cast<RegisterRow*>(function.constants.data());
  frame->registers = Registers(reinterpret_cast<std::byte*>(frame->rows.data()),
                               reinterpret_cast<std::byte*>(constants));
  // What an earlier call left behind must not show in a result.
  for (const Operand operand : function.read_before_written) {
    std::memset(frame->registers.lanes<std::uint32_t>(operand), 0,
                bytes_of(operand.width));
  }
  return frame;
}

void CallStack::leave(CallFrame& frame, LaneMask lanes) {
  frame.lanes &= ~lanes;
  if (frame.lanes == 0) free_frames_.push_back(&frame);
}

bool CallStack::extend(CallFrame& frame, std::uint64_t end) {
  if (end > max_stack_bytes) return false;
  frame.local_end = static_cast<std::uint32_t>(end);
  if (end + stack_margin <= local_bytes_) return true;

  const std::size_t old_bytes = local_bytes_;
  local_bytes_ = static_cast<std::uint32_t>(
      std::max<std::uint64_t>(align_up(end + stack_margin, 16), 2 * old_bytes));
  local_.resize(std::size_t{warp_size} * local_bytes_);
  for (unsigned lane = warp_size - 1; lane > 0 && old_bytes > 0; --lane) {
    std::byte* old_place = local_.data() + lane * old_bytes;
    std::memcpy(local(lane), old_place, old_bytes);
    std::memset(old_place, 0, old_bytes);
  }
  return true;
}

}  // namespace warpsim::machine
