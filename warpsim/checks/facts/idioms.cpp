// What a load or a shuffle is for, going by where its values come from and go.
#include <algorithm>
#include <set>

#include "checks/facts/value_graph.h"

namespace warpsim::checks {
namespace {

using Read = ValueGraph::Read;

constexpr std::int64_t widest_padding = 16;

/// With -G an intrinsic is a call, of a function whose name holds its own.
const CallSite* call_of(const ValueGraph& graph, std::uint32_t index,
                        std::string_view name) {
  if (graph.meaning(index).trait != Trait::calls) return nullptr;
  const CallSite& call =
      graph.function.calls[graph.function.code[index].immediate];
  return call.callee && call.callee->name.find(name) != std::string_view::npos
             ? &call
             : nullptr;
}

/// Source `source` of an instruction with that trait, or else that argument of
/// such a call; or null.
const RegisterUse* input_of(const ValueGraph& graph, std::uint32_t index,
                            Trait trait, unsigned source, std::string_view name,
                            unsigned argument) {
  if (graph.meaning(index).trait == trait)
    return graph.operand(index, Role::source, source);
  const CallSite* call = call_of(graph, index, name);
  while (call && argument < call->arguments.size() && index-- > 0) {
    if (graph.is_store(index) &&
        graph.operand(index, Role::address)->variable ==
            call->arguments[argument].name) {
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

/// As in `(word & ~mask) | bits`. With -G the store's address is worked out
/// anew.
bool has_bits_replaced(const ValueGraph& graph, std::uint32_t load) {
  bool replaced = false;
  graph.follow(load, [&](Read cleared) {
    if (graph.meaning(cleared.by).flow != Dataflow::ands) return false;
    graph.follow(cleared.by, [&](Read set) {
      replaced = replaced || graph.meaning(set.by).flow == Dataflow::ors;
      return false;
    });
    return false;
  });
  return replaced;
}

bool clears_bits_atomically(const Kernel& kernel) {
  return std::ranges::any_of(kernel.functions, [](const auto& entry) {
    return std::ranges::any_of(
        entry.second.infos, [](const InstructionInfo& info) {
          return info.meaning.trait == Trait::clears_bits;
        });
  });
}

/// Whether the instruction gives what the reader's own __activemask() did.
bool gives_active_mask(const ValueGraph& graph, std::uint32_t index) {
  const SourcePlace* place = graph.info(index).place;
  if (graph.meaning(index).trait == Trait::reads_active_mask) {
    return !place || !place->in_library ||
           (place->inlined_at && !place->inlined_at->in_library);
  }
  return index > 0 && call_of(graph, index - 1, "__activemask") &&
         !(place && place->in_library);
}

/// Code that also counts the lanes of a mask knows that some may be missing.
bool trusts_active_mask(const ValueGraph& graph, const RegisterUse& mask) {
  bool trusts = false;
  graph.trace_back(mask, [&](std::uint32_t writer) {
    if (!gives_active_mask(graph, writer)) return;
    trusts = true;
    graph.follow(writer, [&](Read read) {
      std::uint32_t user = read.by;
      while (graph.is_store(user) && graph.meaning(user).space == Space::local)
        ++user;  // To its call.
      const bool is_copied = only_moves(graph.meaning(read.by));
      trusts = trusts &&
               (is_copied || graph.meaning(user).flow == Dataflow::exchanges ||
                call_of(graph, user, "_sync"));
      return is_copied;
    });
  });
  return trusts;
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
        stored.contains(address)
            ? is_masked(graph, i)
            : !stores.empty() && has_bits_replaced(graph, i);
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
    if (const RegisterUse* guess =
            input_of(graph, i, Trait::compare_and_swap, 0, "tomicCAS", 1)) {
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
    if (const RegisterUse* mask =
            input_of(graph, i, Trait::shuffles, 3, "__shfl", 0)) {
      all[i].trusts_active_mask = trusts_active_mask(graph, *mask);
    }
  }
}

}  // namespace warpsim::checks
