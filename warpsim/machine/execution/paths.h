// The lanes of one warp, grouped by where they stand.
#pragma once

#include <cstdint>
#include <span>

#include "machine/events.h"
#include "machine/execution/random.h"

namespace warpsim::machine {

struct CallFrame;

struct Path {
  const Instruction* next = nullptr;
  CallFrame* frame = nullptr;
  LaneMask lanes = 0;
  ThreadGroup::State state = ThreadGroup::State::running;
  bool is_spinning = false;
  std::uint32_t awaited = 0;  // A barrier's number or a collective's mask.
  // The lowest turn runs first, then the deepest call, then the lowest rank.
  std::uint32_t turn = 0;
  std::uint32_t depth = 0;
  std::uint32_t rank = 0;

  bool can_run() const {
    return lanes != 0 && state == ThreadGroup::State::running;
  }
  // The instruction that the lanes wait in.
  const Instruction& waiting_in() const { return *(next - 1); }
};

class Paths {
 public:
  void reset(const Path& first) {
    paths_[0] = first;
    count_ = 1;
    last_turn_ = 0;
  }

  Path& current() { return paths_[0]; }
  const Path& current() const { return paths_[0]; }
  // The current path, which comes first, may have no lanes left.
  std::span<Path> all() { return std::span(paths_).first(count_); }
  std::span<const Path> all() const { return std::span(paths_).first(count_); }
  bool diverged() const { return count_ > 1; }
  bool others_can_run() const;
  bool all_are_spinning() const;

  // Gives a path of just these lanes of the current one: itself, if that is
  // all of them.
  Path& split(LaneMask lanes) {
    if (lanes == current().lanes) return current();
    current().is_spinning = false;
    Path& part = paths_[count_++] = current();
    part.lanes = lanes;
    current().lanes &= ~lanes;
    return part;
  }

  // Makes current the path that should run, joined by all that stand with it.
  // False if none can run.
  bool choose() {
    return diverged() ? choose_among_many() : current().can_run();
  }
  // Likewise, but any path may be chosen, and lanes may part for no reason.
  bool choose_at_random(Random& random);

  // Lets every other path that can run go before the current one.
  void give_way() { current().turn = ++last_turn_; }

 private:
  bool choose_among_many();
  void drop_empty_paths();
  void join_current();

  // Exited lanes leave an empty path until the next choice.
  std::array<Path, warp_size + 1> paths_;
  std::size_t count_ = 0;
  std::uint32_t last_turn_ = 0;
};

}  // namespace warpsim::machine
