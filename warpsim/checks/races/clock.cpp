#include "checks/races/clock.h"

#include <bit>

namespace warpsim::checks::races {
namespace {

std::uint64_t bits_above(std::uint64_t key, std::uint64_t bit) {
  return bit == 0 ? key : key & ~(bit | (bit - 1));
}

}  // namespace

Clock::Clock(WarpId warp, Lanes lanes, Time time)
    : root_(new Node{std::uint64_t{warp} << 32 | lanes, 0, time, {}, {}}) {}

void Clock::release() {
  if (--root_->references == 0) delete root_;
}

Clock Clock::branch(std::uint64_t key, std::uint64_t bit, Clock zero,
                    Clock one) {
  Clock clock;
  clock.root_ =
      new Node{bits_above(key, bit), bit, 0, std::move(zero), std::move(one)};
  return clock;
}

// Returns an operand wherever it already is the answer, which keeps the
// sharing that makes the next join cheap.
Clock Clock::joined(const Clock& a, const Clock& b) {
  if (a.root_ == b.root_ || b.empty()) return a;
  if (a.empty()) return b;
  const Node& x = *a.root_;
  const Node& y = *b.root_;
  if (x.bit < y.bit) return joined(b, a);

  if (bits_above(y.key, x.bit) != x.key) {
    const std::uint64_t bit = std::bit_floor(x.key ^ y.key);
    return (x.key & bit) == 0 ? branch(x.key, bit, a, b)
                              : branch(x.key, bit, b, a);
  }
  if (x.bit == 0) return x.time > y.time ? a : b;

  Clock zero = x.zero;
  Clock one = x.one;
  if (x.bit == y.bit) {
    zero.join(y.zero);
    one.join(y.one);
    if (zero == y.zero && one == y.one) return b;
  } else {
    ((y.key & x.bit) != 0 ? one : zero).join(b);
  }
  if (zero == x.zero && one == x.one) return a;
  return branch(x.key, x.bit, std::move(zero), std::move(one));
}

}  // namespace warpsim::checks::races
