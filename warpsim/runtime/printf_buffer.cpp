#include "runtime/printf_buffer.h"

#include <algorithm>

#include "runtime/memory.h"

namespace warpsim::runtime {
namespace {

constexpr uint64_t least_capacity = 512 << 10, most_capacity = 1U << 31;

}  // namespace

void PrintfBuffer::resize(uint64_t bytes) {
  capacity_ =
      round_up(std::clamp(bytes, least_capacity, most_capacity), record_size_);
}

void PrintfBuffer::add(const Site& site, const PrintfCall& call) {
  // An H100 stores the format and the strings too, in whole records.
  const uint64_t bytes =
      round_up(call.format.size() + 1 + call.argument_bytes + call.string_bytes,
               record_size_);
  lines_.push_back({call.text, bytes});
  for (used_ += bytes; used_ > capacity_; lines_.pop_front()) {
    used_ -= lines_.front().bytes;
    if (lost_++ == 0) {
      overflowing_kernel_ = site.warp->block->grid->kernel;
      overflowing_place_ = site.user_place();
    }
  }
}

void PrintfBuffer::flush(System& system, Observer& observer) {
  std::string text;
  for (const Line& line : lines_) text += line.text;
  if (!text.empty()) system.print(text);
  if (lost_ > 0) {
    observer.on_printf_lost(lost_, capacity_, *overflowing_kernel_,
                            overflowing_place_);
  }
  lines_.clear();
  used_ = lost_ = 0;
}

}  // namespace warpsim::runtime
