// Orders a function's basic blocks so that lanes reconverge as on a GPU.
//
// Diverged lanes take turns by rank, lowest first. In this order a block comes
// after all that lead to it and a loop's exits after the whole loop, whatever
// nvcc's layout. So no lane passes a branch's post-dominator until the others
// have got there. Lanes that jump back wait at the loop's end for the rest.
#pragma once

#include <cstdint>
#include <vector>

#include "machine/kernel.h"

namespace warpsim::machine {

struct BasicBlock {
  std::uint32_t first = 0;  // Instructions, both included.
  std::uint32_t last = 0;
  std::vector<std::uint32_t> successors;
  std::vector<std::uint32_t> predecessors;
};

class ControlFlow {
 public:
  // The last instruction must not fall through.
  explicit ControlFlow(const std::vector<Flow>& flows);

  const std::vector<BasicBlock>& blocks() const { return blocks_; }
  // The instruction's index in the new order.
  std::uint32_t position(std::uint32_t instruction) const {
    return positions_[instruction];
  }
  // The rank of lanes that have just gone from one instruction to another.
  std::uint32_t rank(std::uint32_t from, std::uint32_t to) const;

 private:
  using Blocks = std::vector<std::uint32_t>;

  void find_blocks(const std::vector<Flow>& flows);
  void place_region(const Blocks& region, unsigned depth);
  void place_loop(Blocks loop, unsigned depth);
  void place_block(std::uint32_t block);
  std::vector<Blocks> components_of(const Blocks& region);

  std::vector<BasicBlock> blocks_;
  std::vector<std::uint32_t> positions_;
  // By instruction: if it heads a loop, the loop's last position.
  std::vector<std::uint32_t> loop_ends_;
  std::uint32_t next_position_ = 0;
  // By block, for components_of().
  std::vector<std::uint32_t> visit_numbers_;
  std::vector<std::uint32_t> lowest_reached_;
};

}  // namespace warpsim::machine
