// The circular buffer behind printf in kernels: when it is full, each new line
// takes the place of the oldest.
#pragma once

#include <cstdint>
#include <deque>
#include <string>

#include "machine/host.h"
#include "runtime/system.h"

namespace warpsim::runtime {

class PrintfBuffer {
 public:
  PrintfBuffer(uint64_t capacity, uint64_t record_size)
      : capacity_(capacity), record_size_(record_size) {}

  uint64_t capacity() const { return capacity_; }
  void resize(uint64_t bytes);

  void add(const Site& site, const PrintfCall& call);
  // Writes the lines to stdout, and tells the observer of any that were lost.
  void flush(System& system, Observer& observer);

 private:
  struct Line {
    std::string text;
    uint64_t bytes;
  };

  uint64_t capacity_, record_size_;
  std::deque<Line> lines_;
  uint64_t used_ = 0;
  uint64_t lost_ = 0;
  const Kernel* overflowing_kernel_ = nullptr;
  const SourcePlace* overflowing_place_ = nullptr;
};

}  // namespace warpsim::runtime
