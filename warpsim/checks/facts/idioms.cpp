// What a load or a shuffle is for, going by where its values come from and go.
#include <algorithm>
#include <set>

#include "checks/facts/value_graph.h"

namespace warpsim::checks {
namespace {

using Read = ValueGraph::Read;

constexpr std::int64_t widest_padding = 16;

/// The guess of a compare-and-swap. With -G that is behind a call, and the
/// guess is its second argument.
const RegisterUse* guess_of(const ValueGraph& graph, std::uint32_t index) {
  if (graph.meaning(index).trait == Trait::compare_and_swap)
    return graph.operand(index, Role::source);
  if (graph.meaning(index).trait != Trait::calls) return nullptr;
  const CallSite& call =
      graph.function.calls[graph.function.code[index].immediate];
  if (!call.callee ||
      call.callee->name.find("tomicCAS") == std::string_view::npos ||
      call.arguments.size() < 2)
    return nullptr;
  while (index-- > 0) {
    if (graph.is_store(index) &&
        graph.operand(index, Role::address)->variable ==
            call.arguments[1].name) {
      return graph.operand(index, Role::source);
    }
  }
  return nullptr;
}

/// The stores that take a load's result; none if it has any other use.
std::vector<std::uint32_t> stores_of(const ValueGraph& graph,
                                     std::uint32_t load) {
  std::vector<std::uint32_t> stores;
  bool only = true;
  graph.follow(load, [&](Read read) {
    using enum Dataflow;
    const Dataflow flow = graph.meaning(read.by).flow;
    const bool passes = flow == copies || flow == converts || flow == shifts ||
                        flow == interleaves || flow == selects ||
                        flow == ands || flow == ors || flow == exchanges;
    if (graph.is_store(read.by)) stores.push_back(read.by);
    only = only && read.as->role == Role::source &&
           (passes || graph.is_store(read.by));
    return only && passes;
  });
  if (!only) stores.clear();
  return stores;
}

/// Whether one of `all` lies just before the address, which is among them.
bool follows_a_piece(const std::set<ValueGraph::Address>& all,
                     const ValueGraph::Address& address) {
  return *all.lower_bound({address.base, address.offset - widest_padding}) !=
         address;
}

/// `word |= 1 << k` alone does not count: that wants a word of zeros.
bool is_masked(const ValueGraph& graph, std::uint32_t load) {
  bool masked = false;
  graph.follow(load, [&](Read read) {
    const Meaning& meaning = graph.meaning(read.by);
    const bool has_literal =
        meaning.flow == Dataflow::ors &&
        (graph.constant(*graph.operand(read.by, Role::source)) ||
         graph.constant(*graph.operand(read.by, Role::source, 1)));
    masked = masked || has_literal || meaning.flow == Dataflow::ands ||
             meaning.flow == Dataflow::interleaves;
    return only_moves(meaning) || meaning.flow == Dataflow::ors;
  });
  return masked;
}

bool clears_bits_atomically(const Kernel& kernel) {
  return std::ranges::any_of(kernel.functions, [](const auto& entry) {
    return std::ranges::any_of(
        entry.second.infos, [](const InstructionInfo& info) {
          return info.meaning.trait == Trait::clears_bits;
        });
  });
}

/// Marks the shuffles that trust an __activemask() in the reader's own code.
/// Code that also counts its lanes knows that some may be missing.
void find_trusting_shuffles(const ValueGraph& graph, std::uint32_t index,
                            FunctionFacts& facts) {
  const SourcePlace* place = graph.info(index).place;
  if (place && place->in_library &&
      (!place->inlined_at || place->inlined_at->in_library))
    return;
  std::vector<std::uint32_t> shuffles;
  bool has_other_use = false;
  graph.follow(index, [&](Read read) {
    const Meaning& meaning = graph.meaning(read.by);
    if (meaning.trait == Trait::shuffles &&
        read.as == graph.operand(read.by, Role::source, 3)) {
      shuffles.push_back(read.by);
    } else if (!only_moves(meaning) &&
               !graph.function.code[read.by].moves_lanes) {
      has_other_use = true;
    }
    return only_moves(meaning);
  });
  for (const std::uint32_t shuffle : shuffles)
    facts.instructions[shuffle].trusts_active_mask = !has_other_use;
}

void find_purpose_of_loads(const ValueGraph& graph, FunctionFacts& facts) {
  std::set<ValueGraph::Address> loaded, stored;
  for (std::uint32_t i = 0; i < graph.size(); ++i) {
    if (graph.is_load(i)) loaded.insert(graph.address_of(i));
    if (graph.is_store(i)) stored.insert(graph.address_of(i));
  }
  for (std::uint32_t i = 0; i < graph.size(); ++i) {
    const Space space = graph.meaning(i).space;
    if (!graph.is_load(i) || space == Space::param || space == Space::local)
      continue;
    const ValueGraph::Address address = graph.address_of(i);
    const std::vector<std::uint32_t> stores = stores_of(graph, i);
    // A large object is copied by a loop, a byte at a time.
    const bool is_in_byte_loop =
        size_of(graph.meaning(i).type) == 1 && !graph.loops_around(i).empty();
    facts.instructions[i].copies_a_piece =
        std::ranges::any_of(stores, [&](std::uint32_t store) {
          return is_in_byte_loop || follows_a_piece(loaded, address) ||
                 follows_a_piece(stored, graph.address_of(store));
        });
    facts.instructions[i].updates_a_field =
        stored.contains(address) && is_masked(graph, i);
  }
}

}  // namespace

void find_idioms(const Kernel& kernel, const ValueGraph& graph,
                 FunctionFacts& facts) {
  std::vector<InstructionFacts>& all = facts.instructions;
  find_purpose_of_loads(graph, facts);
  for (std::uint32_t i = 0; i < graph.size(); ++i) {
    const Trait trait = graph.meaning(i).trait;
    all[i].result_is_used = std::ranges::any_of(
        graph.info(i).registers, [&](const RegisterUse& use) {
          return use.role == Role::destination && !graph.readers(use).empty();
        });
    if (const RegisterUse* guess = guess_of(graph, i)) {
      graph.trace_back(*guess, [&](std::uint32_t writer) {
        all[writer].seeds_compare_and_swap = graph.is_load(writer);
      });
    }
    if (const RegisterUse* target = graph.operand(i, Role::source);
        target && trait == Trait::calls) {
      graph.trace_back(*target, [&](std::uint32_t writer) {
        all[writer].feeds_a_call = graph.is_load(writer);
      });
    }
    if (trait == Trait::sets_bits || trait == Trait::clears_bits)
      all[i].updates_a_field = clears_bits_atomically(kernel);
    if (trait == Trait::reads_active_mask)
      find_trusting_shuffles(graph, i, facts);
  }
}

}  // namespace warpsim::checks
