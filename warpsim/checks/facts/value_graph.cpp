#include "checks/facts/value_graph.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <unordered_set>

namespace warpsim::checks {

ValueGraph::ValueGraph(const Function& function)
    : function(function),
      writers_(function.value_count),
      readers_(function.value_count) {
  std::map<std::uint32_t, std::uint32_t> loop_ends;
  for (std::uint32_t i = 0; i < size(); ++i) {
    for (const RegisterUse& use : info(i).registers) {
      if (use.value == RegisterUse::literal) continue;
      if (use.role == Role::destination) {
        writers_[use.value].push_back(i);
      } else {
        readers_[use.value].push_back({i, &use});
      }
    }
    for (const std::uint32_t next : successors(i)) {
      const std::uint32_t from = function.positions[i],
                          to = function.positions[next];
      if (to <= from) loop_ends[to] = std::max(loop_ends[to], from);
    }
  }
  for (const auto& [first, last] : loop_ends) loops_.push_back({first, last});
}

const RegisterUse* ValueGraph::operand(std::uint32_t index, Role role,
                                       unsigned skipped) const {
  for (const RegisterUse& use : info(index).registers) {
    if (use.role == role && skipped-- == 0) return &use;
  }
  return nullptr;
}

bool ValueGraph::is_load(std::uint32_t index) const {
  return meaning(index).flow == Dataflow::accesses &&
         !operand(index, Role::source);
}

bool ValueGraph::is_store(std::uint32_t index) const {
  return meaning(index).flow == Dataflow::accesses &&
         !operand(index, Role::destination);
}

std::span<const std::uint32_t> ValueGraph::writers(
    const RegisterUse& use) const {
  if (use.value == RegisterUse::literal) return {};
  return writers_[use.value];
}

std::span<const ValueGraph::Read> ValueGraph::readers(
    const RegisterUse& use) const {
  if (use.value == RegisterUse::literal) return {};
  return readers_[use.value];
}

std::optional<std::uint64_t> ValueGraph::constant(
    const RegisterUse& use) const {
  const RegisterUse* source = &use;
  constexpr int most_copies = 4;
  for (int i = 0; i < most_copies && source && writers(*source).size() == 1;
       ++i) {
    const std::uint32_t writer = writers(*source).front();
    if (meaning(writer).flow != Dataflow::copies ||
        operand(writer, Role::source, 1))
      return std::nullopt;
    source = operand(writer, Role::source);
  }
  if (!source || source->value != RegisterUse::literal ||
      !source->variable.empty())
    return std::nullopt;
  std::uint64_t bits = 0;
  std::memcpy(&bits,
              &function.constants[source->operand.offset / sizeof(RegisterRow)],
              source->operand.width == Width::double_word ? 8 : 4);
  return bits;
}

void ValueGraph::follow(std::uint32_t index,
                        const std::function<bool(Read)>& visit) const {
  std::unordered_set<std::uint32_t> seen{index};
  for (std::vector<std::uint32_t> pending{index}; !pending.empty();) {
    const InstructionInfo& writer = info(pending.back());
    pending.pop_back();
    for (const RegisterUse& result : writer.registers) {
      if (result.role != Role::destination) continue;
      for (const Read read : readers(result)) {
        if (visit(read) && seen.insert(read.by).second)
          pending.push_back(read.by);
      }
    }
  }
}

void ValueGraph::trace_back(
    const RegisterUse& use,
    const std::function<void(std::uint32_t)>& visit) const {
  std::unordered_set<std::uint32_t> seen;
  for (std::vector<const RegisterUse*> pending{&use}; !pending.empty();) {
    const RegisterUse& value = *pending.back();
    pending.pop_back();
    for (const std::uint32_t writer : writers(value)) {
      if (!seen.insert(writer).second) continue;
      visit(writer);
      for (const RegisterUse& source : info(writer).registers) {
        if (source.role == Role::source && only_moves(meaning(writer)))
          pending.push_back(&source);
      }
    }
  }
}

ValueGraph::Address ValueGraph::address_of(std::uint32_t index) const {
  const RegisterUse* base = operand(index, Role::address);
  auto offset = static_cast<std::int64_t>(function.code[index].immediate);
  // With -G, a member's offset is added by an instruction of its own.
  if (const auto all = writers(*base);
      all.size() == 1 && meaning(all[0]).flow == Dataflow::adds) {
    const RegisterUse* added = operand(all[0], Role::source, 1);
    if (const auto bytes = added ? constant(*added) : std::nullopt) {
      offset += static_cast<std::int32_t>(*bytes);
      base = operand(all[0], Role::source);
    }
  }
  return {{base->value, base->variable}, offset};
}

std::vector<ValueGraph::Loop> ValueGraph::loops_around(
    std::uint32_t index) const {
  std::vector<Loop> around;
  std::ranges::copy_if(loops_, std::back_inserter(around),
                       [&](Loop loop) { return holds(loop, index); });
  return around;
}

std::vector<std::uint32_t> ValueGraph::successors(std::uint32_t index) const {
  std::vector<std::uint32_t> all = function.flows[index].targets;
  if (function.flows[index].falls_through && index + 1 < size())
    all.push_back(index + 1);
  return all;
}

}  // namespace warpsim::checks
