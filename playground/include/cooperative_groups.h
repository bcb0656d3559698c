// Cooperative groups: the grid, the block, and groups within a warp.
#pragma once

#include "cuda_runtime.h"

namespace __cuda_detail {

__ON_DEVICE unsigned lane() {
  unsigned index;
  asm("mov.u32 %0, %%laneid;" : "=r"(index));
  return index;
}

__ON_DEVICE unsigned volume(dim3 size) { return size.x * size.y * size.z; }
__ON_DEVICE unsigned rank_in(dim3 size, dim3 index) {
  return (index.z * size.y + index.y) * size.x + index.x;
}

// The lanes of the caller's tile, for a size that divides a warp's.
__ON_DEVICE unsigned tile_mask(unsigned size) {
  return ~0U >> (32 - size) << (lane() & -size);
}

enum class Shuffle { index, up, down, butterfly };

// Shuffles a value of any type, a word at a time.
template <Shuffle mode, class Value>
__ON_DEVICE Value shuffle(unsigned mask, Value value, unsigned lane,
                          int width) {
  static_assert(std::is_trivially_copyable_v<Value>,
                "only a trivially copyable value can be shuffled");
  unsigned words[(sizeof value + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof value);
#pragma unroll
  for (unsigned& word : words) {
    if (mode == Shuffle::index) word = __shfl_sync(mask, word, lane, width);
    if (mode == Shuffle::up) word = __shfl_up_sync(mask, word, lane, width);
    if (mode == Shuffle::down) word = __shfl_down_sync(mask, word, lane, width);
    if (mode == Shuffle::butterfly)
      word = __shfl_xor_sync(mask, word, lane, width);
  }
  __builtin_memcpy((void*)&value, words, sizeof value);
  return value;
}

// The two words that a cooperative launch sets aside, or null.
__ON_DEVICE unsigned* grid_workspace() {
  unsigned* address;
  asm("mov.u32 %0, %%envreg2;" : "=r"(address));
  return address;
}

// Each block adds one to a count that only grows, and then waits for the next
// multiple of the number of blocks.
__ON_DEVICE void sync_grid() {
  unsigned* const arrivals = grid_workspace();
  if (arrivals == nullptr) __trap();
  asm volatile("barrier.sync 0;" : : : "memory");
  if (rank_in(blockDim, threadIdx) == 0) {
    unsigned count;
    asm volatile("atom.add.release.gpu.u32 %0, [%1], 1;"
                 : "=r"(count)
                 : "r"(arrivals)
                 : "memory");
    const unsigned blocks = volume(gridDim),
                   goal = (count / blocks + 1) * blocks;
    do {
      asm volatile("ld.acquire.gpu.u32 %0, [%1];"
                   : "=r"(count)
                   : "r"(arrivals)
                   : "memory");
    } while (count < goal);
  }
  asm volatile("barrier.sync 0;" : : : "memory");
}

}  // namespace __cuda_detail

namespace cooperative_groups {

// Any group, for a function that does not care which.
class thread_group {
 public:
  enum class __Kind { lanes, block, grid };
  __ON_DEVICE explicit thread_group(__Kind kind, unsigned lanes = 0)
      : kind_(kind), lanes_(lanes) {}

  __ON_DEVICE unsigned long long num_threads() const {
    using namespace __cuda_detail;
    if (kind_ == __Kind::lanes) return __popc(lanes_);
    return (kind_ == __Kind::grid ? volume(gridDim) : 1ULL) * volume(blockDim);
  }
  __ON_DEVICE unsigned long long size() const { return num_threads(); }
  __ON_DEVICE unsigned long long thread_rank() const {
    using namespace __cuda_detail;
    if (kind_ == __Kind::lanes) return __popc(lanes_ & ((1U << lane()) - 1));
    return (kind_ == __Kind::grid ? rank_in(gridDim, blockIdx) : 0ULL) *
               volume(blockDim) +
           rank_in(blockDim, threadIdx);
  }
  __ON_DEVICE void sync() const {
    if (kind_ == __Kind::lanes) __syncwarp(lanes_);
    if (kind_ == __Kind::block) asm volatile("barrier.sync 0;" : : : "memory");
    if (kind_ == __Kind::grid) __cuda_detail::sync_grid();
  }

  // The members that share the caller's warp.
  __ON_DEVICE unsigned __lanes() const {
    if (kind_ == __Kind::lanes) return lanes_;
    const unsigned first = __cuda_detail::rank_in(blockDim, threadIdx) & ~31U;
    return ~0U >> (32 - ::min(32U, __cuda_detail::volume(blockDim) - first));
  }

 private:
  __Kind kind_;
  unsigned lanes_;
};

class thread_block : public thread_group {
 public:
  __ON_DEVICE thread_block() : thread_group(__Kind::block) {}
  static __ON_DEVICE void sync() { thread_group(__Kind::block).sync(); }
  static __ON_DEVICE unsigned num_threads() {
    return __cuda_detail::volume(blockDim);
  }
  static __ON_DEVICE unsigned size() { return num_threads(); }
  static __ON_DEVICE unsigned thread_rank() {
    return __cuda_detail::rank_in(blockDim, threadIdx);
  }
  static __ON_DEVICE dim3 group_index() { return blockIdx; }
  static __ON_DEVICE dim3 thread_index() { return threadIdx; }
  static __ON_DEVICE dim3 dim_threads() { return blockDim; }
  static __ON_DEVICE dim3 group_dim() { return blockDim; }
};

class grid_group : public thread_group {
 public:
  __ON_DEVICE grid_group() : thread_group(__Kind::grid) {}
  __ON_DEVICE bool is_valid() const {
    return __cuda_detail::grid_workspace() != nullptr;
  }
  __ON_DEVICE void sync() const { __cuda_detail::sync_grid(); }
  static __ON_DEVICE unsigned long long num_blocks() {
    return __cuda_detail::volume(gridDim);
  }
  static __ON_DEVICE unsigned long long block_rank() {
    return __cuda_detail::rank_in(gridDim, blockIdx);
  }
  static __ON_DEVICE unsigned long long num_threads() {
    return thread_group(__Kind::grid).num_threads();
  }
  static __ON_DEVICE unsigned long long size() { return num_threads(); }
  static __ON_DEVICE unsigned long long thread_rank() {
    return thread_group(__Kind::grid).thread_rank();
  }
  static __ON_DEVICE dim3 block_index() { return blockIdx; }
  static __ON_DEVICE dim3 dim_blocks() { return gridDim; }
  static __ON_DEVICE dim3 group_dim() { return gridDim; }
  static __ON_DEVICE dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y,
            gridDim.z * blockDim.z};
  }
  static __ON_DEVICE dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x,
            blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
};

// Any lanes of one warp. In the masks that it returns, bits stand for ranks.
class coalesced_group : public thread_group {
 public:
  __ON_DEVICE explicit coalesced_group(unsigned lanes, unsigned rank = 0,
                                       unsigned siblings = 1)
      : thread_group(__Kind::lanes, lanes), rank_(rank), siblings_(siblings) {}

  __ON_DEVICE void sync() const { __syncwarp(__lanes()); }
  __ON_DEVICE unsigned num_threads() const {
    return thread_group::num_threads();
  }
  __ON_DEVICE unsigned size() const { return num_threads(); }
  __ON_DEVICE unsigned thread_rank() const {
    return thread_group::thread_rank();
  }
  __ON_DEVICE unsigned meta_group_rank() const { return rank_; }
  __ON_DEVICE unsigned meta_group_size() const { return siblings_; }

  template <class Value>
  __ON_DEVICE Value shfl(Value value, unsigned rank) const {
    return __cuda_detail::shuffle<__cuda_detail::Shuffle::index>(
        __lanes(), value, __fns(__lanes(), 0, rank % size() + 1), 32);
  }
  template <class Value>
  __ON_DEVICE Value shfl_up(Value value, unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class Value>
  __ON_DEVICE Value shfl_down(Value value, unsigned delta) const {
    return shfl(value,
                thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }

  __ON_DEVICE int any(int vote) const { return __any_sync(__lanes(), vote); }
  __ON_DEVICE int all(int vote) const { return __all_sync(__lanes(), vote); }
  __ON_DEVICE unsigned ballot(int vote) const {
    return ranks_of(__ballot_sync(__lanes(), vote));
  }
  template <class Value>
  __ON_DEVICE unsigned match_any(Value value) const {
    return ranks_of(__match_any_sync(__lanes(), value));
  }
  template <class Value>
  __ON_DEVICE unsigned match_all(Value value, int& all_agree) const {
    return ranks_of(__match_all_sync(__lanes(), value, &all_agree));
  }

 private:
  __ON_DEVICE unsigned ranks_of(unsigned lanes) const {
    if (__lanes() == ~0U) return lanes;
    unsigned ranks = 0, bit = 1;
    for (unsigned left = __lanes(); left != 0; left &= left - 1, bit <<= 1) {
      if (lanes & left & -left) ranks |= bit;
    }
    return ranks;
  }

  unsigned rank_, siblings_;
};

// With `void` for its parent, a tile can hold one of any parent's.
template <unsigned count, class Parent = void>
class thread_block_tile : public thread_block_tile<count> {
 public:
  using thread_block_tile<count>::thread_block_tile;
};

template <unsigned count>
class thread_block_tile<count, void> : public coalesced_group {
  static_assert(count != 0 && (count & (count - 1)) == 0,
                "a tile's size must be a power of two");
  static_assert(count <= 32,
                "in the playground, a tile has at most 32 threads");
  using Shuffle = __cuda_detail::Shuffle;

 public:
  __ON_DEVICE thread_block_tile(unsigned rank, unsigned siblings)
      : coalesced_group(mask(), rank, siblings) {}

  static __ON_DEVICE void sync() { __syncwarp(mask()); }
  static constexpr unsigned num_threads() { return count; }
  static constexpr unsigned size() { return count; }
  static __ON_DEVICE unsigned thread_rank() {
    return thread_block::thread_rank() % count;
  }

  template <class Value>
  __ON_DEVICE Value shfl(Value value, unsigned rank) const {
    return __cuda_detail::shuffle<Shuffle::index>(mask(), value, rank, count);
  }
  template <class Value>
  __ON_DEVICE Value shfl_up(Value value, unsigned delta) const {
    return __cuda_detail::shuffle<Shuffle::up>(mask(), value, delta, count);
  }
  template <class Value>
  __ON_DEVICE Value shfl_down(Value value, unsigned delta) const {
    return __cuda_detail::shuffle<Shuffle::down>(mask(), value, delta, count);
  }
  template <class Value>
  __ON_DEVICE Value shfl_xor(Value value, unsigned bits) const {
    return __cuda_detail::shuffle<Shuffle::butterfly>(mask(), value, bits,
                                                      count);
  }

 private:
  static __ON_DEVICE unsigned mask() { return __cuda_detail::tile_mask(count); }
};

__ON_DEVICE grid_group this_grid() { return {}; }
__ON_DEVICE thread_block this_thread_block() { return {}; }
__ON_DEVICE coalesced_group coalesced_threads() {
  return coalesced_group(__activemask());
}

template <unsigned count, class Parent>
__ON_DEVICE thread_block_tile<count, Parent> tiled_partition(
    const Parent& parent) {
  static_assert(
      !std::is_same_v<Parent, coalesced_group> &&
          !std::is_same_v<Parent, grid_group>,
      "a tile of fixed size must be part of a block or of another tile");
  return {static_cast<unsigned>(parent.thread_rank() / count),
          static_cast<unsigned>((parent.size() + count - 1) / count)};
}

__ON_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }

__ON_DEVICE coalesced_group tiled_partition(const thread_group& parent,
                                            unsigned count) {
  if (count == 0 || count > 32 || (count & (count - 1)) != 0) __trap();
  const unsigned rank = parent.thread_rank();
  // From the parent's lanes, take `count` of them, from the tile's first on.
  const unsigned onwards =
      parent.__lanes() &
      ~0U << __fns(parent.__lanes(), 0, (rank % 32 & -count) + 1);
  const unsigned beyond = count < 32 ? __fns(onwards, 0, count + 1) : ~0U;
  return coalesced_group(beyond < 32 ? onwards & ((1U << beyond) - 1) : onwards,
                         rank / count, (parent.size() + count - 1) / count);
}

template <class Label>
__ON_DEVICE coalesced_group labeled_partition(const coalesced_group& parent,
                                              Label label) {
  unsigned lanes;
  if constexpr (std::is_pointer_v<Label>) {
    lanes = __match_any_sync(parent.__lanes(), reinterpret_cast<size_t>(label));
  } else {
    lanes = __match_any_sync(parent.__lanes(), label);
  }
  const unsigned first = lanes & -lanes;
  const unsigned leaders =
      __ballot_sync(parent.__lanes(), first == 1U << __cuda_detail::lane());
  return coalesced_group(lanes, __popc(leaders & (first - 1)), __popc(leaders));
}

__ON_DEVICE coalesced_group binary_partition(const coalesced_group& parent,
                                             bool side) {
  const unsigned chosen = __ballot_sync(parent.__lanes(), side);
  const bool is_split = chosen != 0 && chosen != parent.__lanes();
  return coalesced_group(side ? chosen : parent.__lanes() & ~chosen,
                         is_split && side, 1 + is_split);
}

template <class Group>
__ON_DEVICE void sync(const Group& group) {
  group.sync();
}
template <class Group>
__ON_DEVICE void synchronize(const Group& group) {
  group.sync();
}
template <class Group>
__ON_DEVICE auto thread_rank(const Group& group) {
  return group.thread_rank();
}
template <class Group>
__ON_DEVICE auto group_size(const Group& group) {
  return group.size();
}

template <class Group, class Function, class... Arguments>
__ON_DEVICE void invoke_one(const Group& group, Function&& function,
                            Arguments&&... arguments) {
  if (group.thread_rank() == 0)
    function(static_cast<Arguments&&>(arguments)...);
}

template <class Function, class... Arguments>
__ON_DEVICE auto invoke_one_broadcast(const coalesced_group& group,
                                      Function&& function,
                                      Arguments&&... arguments) {
  std::decay_t<decltype(function(static_cast<Arguments&&>(arguments)...))>
      result{};
  if (group.thread_rank() == 0)
    result = function(static_cast<Arguments&&>(arguments)...);
  return group.shfl(result, 0);
}

}  // namespace cooperative_groups
