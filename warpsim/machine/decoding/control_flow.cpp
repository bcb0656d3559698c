#include "machine/decoding/control_flow.h"

#include <algorithm>
#include <functional>

namespace warpsim::machine {
namespace {

// Loops nested deeper than this keep the order of the text. That can delay
// reconvergence but changes no result.
constexpr unsigned max_loop_depth = 64;

constexpr std::uint32_t unvisited = 0;
constexpr std::uint32_t outside = UINT32_MAX;

}  // namespace

ControlFlow::ControlFlow(const std::vector<Flow>& flows)
    : positions_(flows.size()), loop_ends_(flows.size()) {
  find_blocks(flows);
  visit_numbers_.assign(blocks_.size(), outside);
  lowest_reached_.resize(blocks_.size());
  Blocks all(blocks_.size());
  for (std::uint32_t block = 0; block < all.size(); ++block) all[block] = block;
  place_region(all, 0);
}

std::uint32_t ControlFlow::rank(std::uint32_t from, std::uint32_t to) const {
  const bool goes_back = positions_[to] <= positions_[from];
  return goes_back ? 2 * loop_ends_[to] + 1 : 2 * positions_[to];
}

void ControlFlow::find_blocks(const std::vector<Flow>& flows) {
  std::vector<bool> starts_block(flows.size() + 1);
  starts_block[0] = true;
  for (std::size_t i = 0; i < flows.size(); ++i) {
    const Flow& flow = flows[i];
    for (const std::uint32_t target : flow.targets) starts_block[target] = true;
    if (!flow.targets.empty() || !flow.falls_through) {
      starts_block[i + 1] = true;
    }
  }

  std::vector<std::uint32_t> block_of(flows.size());
  for (std::uint32_t i = 0; i < flows.size(); ++i) {
    if (starts_block[i]) blocks_.emplace_back().first = i;
    blocks_.back().last = i;
    block_of[i] = static_cast<std::uint32_t>(blocks_.size() - 1);
  }

  for (std::uint32_t index = 0; index < blocks_.size(); ++index) {
    Blocks& successors = blocks_[index].successors;
    const Flow& flow = flows[blocks_[index].last];
    for (const std::uint32_t target : flow.targets) {
      successors.push_back(block_of[target]);
    }
    if (flow.falls_through) successors.push_back(index + 1);
    // What the search visits last is placed first.
    std::ranges::sort(successors, std::greater{});
    for (const std::uint32_t successor : successors) {
      blocks_[successor].predecessors.push_back(index);
    }
  }
}

void ControlFlow::place_region(const Blocks& region, unsigned depth) {
  std::vector<Blocks> components = components_of(region);
  while (!components.empty()) {
    place_loop(std::move(components.back()), depth);
    components.pop_back();
  }
}

// Without its header a loop falls apart into blocks and inner loops.
void ControlFlow::place_loop(Blocks loop, unsigned depth) {
  const std::uint32_t header = loop.front();
  loop.erase(loop.begin());
  place_block(header);
  if (depth < max_loop_depth) {
    place_region(loop, depth + 1);
  } else {
    std::ranges::sort(loop);
    for (const std::uint32_t block : loop) place_block(block);
  }
  loop_ends_[blocks_[header].first] = next_position_ - 1;
}

void ControlFlow::place_block(std::uint32_t block) {
  for (std::uint32_t i = blocks_[block].first; i <= blocks_[block].last; ++i) {
    positions_[i] = next_position_++;
  }
}

// Tarjan's strongly connected components, each after those that it leads to.
// Each lists its blocks as they were reached, so an entry comes first.
std::vector<ControlFlow::Blocks> ControlFlow::components_of(
    const Blocks& region) {
  struct Visit {
    std::uint32_t block;
    std::size_t next_successor;
    std::size_t stack_size;
  };
  std::vector<Blocks> components;
  std::vector<Visit> visits;
  Blocks stack;
  std::uint32_t visited = 0;
  const auto enter = [&](std::uint32_t block) {
    visit_numbers_[block] = lowest_reached_[block] = ++visited;
    visits.push_back({block, 0, stack.size()});
    stack.push_back(block);
  };

  for (const std::uint32_t block : region) visit_numbers_[block] = unvisited;
  for (const std::uint32_t root : region) {
    if (visit_numbers_[root] == unvisited) enter(root);
    while (!visits.empty()) {
      Visit& visit = visits.back();
      const Blocks& successors = blocks_[visit.block].successors;
      std::uint32_t& lowest = lowest_reached_[visit.block];
      if (visit.next_successor < successors.size()) {
        const std::uint32_t next = successors[visit.next_successor++];
        if (visit_numbers_[next] == unvisited) {
          enter(next);
        } else {
          lowest = std::min(lowest, visit_numbers_[next]);
        }
        continue;
      }
      if (lowest == visit_numbers_[visit.block]) {
        const auto first = static_cast<std::ptrdiff_t>(visit.stack_size);
        components.emplace_back(stack.begin() + first, stack.end());
        stack.resize(visit.stack_size);
        for (const auto block : components.back()) {
          visit_numbers_[block] = outside;
        }
      }
      visits.pop_back();
      if (!visits.empty()) {
        std::uint32_t& parent = lowest_reached_[visits.back().block];
        parent = std::min(parent, lowest);
      }
    }
  }
  return components;
}

}  // namespace warpsim::machine
