// Which instructions of a function write and read each of its PTX registers.
// Instructions are named by their index.
#pragma once

#include <functional>
#include <optional>
#include <tuple>
#include <vector>

#include "checks/facts/code_facts.h"

namespace warpsim::checks {

using Role = RegisterUse::Role;

class ValueGraph {
 public:
  explicit ValueGraph(const Function& function);

  const Function& function;
  std::uint32_t size() const { return function.code.size(); }
  const InstructionInfo& info(std::uint32_t index) const {
    return *function.code[index].info;
  }
  const Meaning& meaning(std::uint32_t index) const {
    return info(index).meaning;
  }

  /// The operand of that role with so many like it before it, or null.
  const RegisterUse* operand(std::uint32_t index, Role role,
                             unsigned skipped = 0) const;
  bool is_load(std::uint32_t index) const;
  bool is_store(std::uint32_t index) const;

  struct Read {
    std::uint32_t by;
    const RegisterUse* as;
  };
  std::span<const std::uint32_t> writers(const RegisterUse& use) const;
  std::span<const Read> readers(const RegisterUse& use) const;
  /// Its value if it is a literal, or a register that only ever holds one.
  std::optional<std::uint64_t> constant(const RegisterUse& use) const;

  /// Visits each reader of the instruction's results, and goes on to the
  /// readers of those for which `visit` gives true.
  void follow(std::uint32_t index,
              const std::function<bool(Read)>& visit) const;
  /// Visits the writers of `use`, and through copies, theirs.
  void trace_back(const RegisterUse& use,
                  const std::function<void(std::uint32_t)>& visit) const;

  /// An access's address, as a register or a variable and a fixed offset.
  struct Address {
    std::tuple<std::uint32_t, std::string_view> base;
    std::int64_t offset;
    auto operator<=>(const Address&) const = default;
  };
  Address address_of(std::uint32_t index) const;

  /// A loop, as a stretch of Function::positions.
  struct Loop {
    std::uint32_t first, last;
  };
  std::vector<Loop> loops_around(std::uint32_t index) const;
  bool holds(Loop loop, std::uint32_t index) const {
    return function.positions[index] >= loop.first &&
           function.positions[index] <= loop.last;
  }
  std::vector<std::uint32_t> successors(std::uint32_t index) const;

 private:
  std::vector<std::vector<std::uint32_t>> writers_;
  std::vector<std::vector<Read>> readers_;
  std::vector<Loop> loops_;
};

inline bool only_moves(const Meaning& meaning) {
  return meaning.flow == Dataflow::copies || meaning.flow == Dataflow::converts;
}

// Each of these fills in some of the facts, and has a file of its own.
void find_arrays(const Kernel& kernel, const ValueGraph& graph,
                 FunctionFacts& facts);
void find_waits(const ValueGraph& graph, FunctionFacts& facts);
void find_idioms(const Kernel& kernel, const ValueGraph& graph,
                 FunctionFacts& facts);

}  // namespace warpsim::checks
