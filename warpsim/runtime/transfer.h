// Copies and fills: which are refused, and which make the host wait.
#pragma once

#include "runtime/call.h"

namespace warpsim::runtime {

// The stream to work in, and whether the call was one of the ...Async kind.
struct Timing {
  Handle stream{std::uintptr_t{0}};
  bool is_async = false;
};

inline constexpr Timing blocking;
inline Timing async_in(Handle stream) { return {stream, true}; }

// These check a request that is not empty, and queue nothing.
Copy checked_copy(const Call& call, Layout to, Layout from, Extent extent,
                  Direction direction);
Fill checked_fill(const Call& call, Layout to, int value, Extent extent);
// Fails unless a row of `width` bytes fits in `pitch`.
void require_pitch(const Call& call, uint64_t width, uint64_t pitch,
                   Error error);

void copy(const Call& call, Layout to, Layout from, Extent extent,
          Direction direction, Timing timing);
void fill(const Call& call, Layout to, int value, Extent extent, Timing timing);

// The variable that the host knows by `shadow`.
const Symbol& symbol_at(const Call& call, uint64_t shadow);
// The address of part of one, for a copy that goes in `direction`.
uint64_t within_symbol(const Call& call, uint64_t shadow, uint64_t offset,
                       uint64_t size, Direction direction, bool is_write);

}  // namespace warpsim::runtime
