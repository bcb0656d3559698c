#pragma once

#include <cstdint>
#include <utility>

namespace warpsim::checks::races {

/// Counts accesses, over the whole run. The first happens at time 1.
using Time = std::uint64_t;
/// One bit for each lane of a warp.
using Lanes = std::uint32_t;
/// Numbers the warps of all launches, from 1. A copy counts as one warp.
using WarpId = std::uint32_t;

/// A sparse vector clock: for groups of lanes, the time before which all their
/// accesses are known to have happened.
///
/// It is an immutable Patricia trie. A lock or a counter hands nearly the same
/// clock to thousands of threads, so copies share their nodes and a join costs
/// only as much as its operands differ.
class Clock {
 public:
  Clock() = default;
  /// A clock of one entry.
  Clock(WarpId warp, Lanes lanes, Time time);
  Clock(const Clock& other) : root_(other.root_) {
    if (root_ != nullptr) ++references();
  }
  Clock(Clock&& other) noexcept : root_(std::exchange(other.root_, nullptr)) {}
  Clock& operator=(Clock other) noexcept {
    std::swap(root_, other.root_);
    return *this;
  }
  ~Clock() {
    if (root_ != nullptr) release();
  }

  bool empty() const { return root_ == nullptr; }
  /// Identity, not equality of content: it may deny that equal clocks are
  /// equal.
  bool operator==(const Clock&) const = default;

  /// Raises each entry to at least the one in `other`.
  void join(const Clock& other) {
    if (other.root_ != nullptr && other.root_ != root_) {
      *this = joined(*this, other);
    }
  }

  /// Whether `test(lanes, time)` holds for any entry of `warp`.
  template <typename Test>
  bool any_entry(WarpId warp, const Test& test) const;

 private:
  struct Node;

  static Clock joined(const Clock& a, const Clock& b);
  static Clock branch(std::uint64_t key, std::uint64_t bit, Clock zero,
                      Clock one);
  std::uint32_t& references() const;
  void release();

  Node* root_ = nullptr;
};

struct Clock::Node {
  std::uint64_t key;  // Warp, then lanes; in a branch, the bits above `bit`.
  std::uint64_t bit;  // Tells the children apart; 0 in a leaf.
  Time time;
  Clock zero, one;
  std::uint32_t references = 1;
};

inline std::uint32_t& Clock::references() const { return root_->references; }

template <typename Test>
bool Clock::any_entry(WarpId warp, const Test& test) const {
  const std::uint64_t prefix = std::uint64_t{warp} << 32;
  const Node* node = root_;
  while (node != nullptr && node->bit >> 32 != 0) {
    node = ((prefix & node->bit) != 0 ? node->one : node->zero).root_;
  }
  if (node == nullptr || node->key >> 32 != warp) return false;
  if (node->bit == 0) return test(static_cast<Lanes>(node->key), node->time);
  return node->zero.any_entry(warp, test) || node->one.any_entry(warp, test);
}

}  // namespace warpsim::checks::races
