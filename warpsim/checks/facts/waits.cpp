// Which accesses poll: a loop goes round until they see another value.
#include <algorithm>
#include <map>

#include "checks/facts/value_graph.h"

namespace warpsim::checks {
namespace {

/// A loop that the compiler has unrolled away leaves at least so many copies.
constexpr std::size_t copies_of_a_poll = 3;

/// The branches that the instruction's results decide.
std::vector<std::uint32_t> branches_decided(const ValueGraph& graph,
                                            std::uint32_t index) {
  std::vector<std::uint32_t> branches;
  graph.follow(index, [&](ValueGraph::Read read) {
    const Dataflow flow = graph.meaning(read.by).flow;
    if (read.as->role == Role::guard &&
        graph.function.code[read.by].moves_lanes)
      branches.push_back(read.by);
    return flow != Dataflow::accesses;
  });
  return branches;
}

bool any_leaves(const ValueGraph& graph,
                const std::vector<std::uint32_t>& branches,
                ValueGraph::Loop loop) {
  return std::ranges::any_of(branches, [&](std::uint32_t branch) {
    const std::vector<std::uint32_t> next = graph.successors(branch);
    return graph.holds(loop, branch) &&
           (next.size() == 1 ||
            !std::ranges::all_of(
                next, [&](std::uint32_t to) { return graph.holds(loop, to); }));
  });
}

/// Whether the loop ends by something like `done = true`.
bool ends_by_a_variable(const ValueGraph& graph, ValueGraph::Loop loop) {
  for (std::uint32_t i = 0; i < graph.size(); ++i) {
    const RegisterUse* source = graph.operand(i, Role::source);
    if (graph.holds(loop, i) && graph.meaning(i).flow == Dataflow::copies &&
        source && graph.constant(*source) &&
        graph.writers(*graph.operand(i, Role::destination)).size() > 1 &&
        any_leaves(graph, branches_decided(graph, i), loop)) {
      return true;
    }
  }
  return false;
}

bool ends_a_loop(const ValueGraph& graph, std::uint32_t index,
                 const std::vector<std::uint32_t>& branches) {
  return std::ranges::any_of(
      graph.loops_around(index), [&](ValueGraph::Loop loop) {
        return any_leaves(graph, branches, loop) ||
               (std::ranges::any_of(branches,
                                    [&](std::uint32_t branch) {
                                      return graph.holds(loop, branch);
                                    }) &&
                ends_by_a_variable(graph, loop));
      });
}

/// Whether the first of these copies can end the wait, and skip the others.
bool is_unrolled_poll(const ValueGraph& graph,
                      const std::vector<std::uint32_t>& copies) {
  if (copies.size() < copies_of_a_poll) return false;
  const std::vector<std::uint32_t>& positions = graph.function.positions;
  return std::ranges::any_of(
      branches_decided(graph, copies.front()), [&](std::uint32_t branch) {
        return std::ranges::any_of(
            graph.successors(branch), [&](std::uint32_t next) {
              return positions[next] > positions[copies.back()];
            });
      });
}

/// The load that takes a call's result, which comes just after it.
bool takes_a_result(const ValueGraph& graph, std::uint32_t index) {
  return index > 0 && graph.meaning(index - 1).trait == Trait::calls &&
         graph.is_load(index);
}

}  // namespace

void find_waits(const ValueGraph& graph, FunctionFacts& facts) {
  // The compiler copies a poll when it peels or unrolls its loop.
  using Poll = std::tuple<ValueGraph::Address, std::string_view, std::uint32_t>;
  std::map<Poll, std::vector<std::uint32_t>> copies;
  for (std::uint32_t i = 0; i < graph.size(); ++i) {
    const bool polls = graph.function.code[i].polls;
    if (!polls && !(takes_a_result(graph, i) && !graph.loops_around(i).empty()))
      continue;
    const std::vector<std::uint32_t> branches = branches_decided(graph, i);
    facts.instructions[polls ? i : i - 1].awaits =
        ends_a_loop(graph, i, branches);
    if (!polls || branches.empty()) continue;
    const SourcePlace place =
        graph.info(i).place ? *graph.info(i).place : SourcePlace{};
    copies[{graph.address_of(i), place.file, place.line}].push_back(i);
  }
  for (const auto& [poll, all] : copies) {
    const bool awaits = is_unrolled_poll(graph, all) ||
                        std::ranges::any_of(all, [&](std::uint32_t i) {
                          return facts.instructions[i].awaits;
                        });
    for (const std::uint32_t i : all) facts.instructions[i].awaits = awaits;
  }
}

}  // namespace warpsim::checks
