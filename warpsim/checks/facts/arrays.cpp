// Which array each register points into, whatever path is taken.
#include <algorithm>
#include <map>
#include <utility>

#include "checks/facts/value_graph.h"
#include "machine/windows.h"

namespace warpsim::checks {
namespace {

/// Neither for a plain number or a pointer from elsewhere.
struct Origin {
  const Symbol* array = nullptr;
  bool is_mixed = false;
  /// It may be a plain number all the same, so an array beside it prevails.
  int parameter = -1;

  bool operator==(const Origin&) const = default;
};
constexpr Origin mixed{nullptr, true};

// nvcc puts all of a function's arrays in one variable, and reaches each by an
// add.u64 of its offset to that variable's address. Indices are add.s64.
const Symbol* depot_in(const Function& function) {
  const auto found =
      std::ranges::find_if(function.locals, [](const Symbol& local) {
        return local.name.starts_with("__local_depot");
      });
  return found != function.locals.end() ? &*found : nullptr;
}

bool is_address_of(const ValueGraph& graph, const RegisterUse& use,
                   const Symbol& depot, int depth = 2) {
  if (use.variable == depot.name) return true;
  const auto writers = graph.writers(use);
  if (depth == 0 || writers.size() != 1 ||
      graph.operand(writers[0], Role::source, 1))
    return false;
  const RegisterUse* source = graph.operand(writers[0], Role::source);
  return source && is_address_of(graph, *source, depot, depth - 1);
}

/// The instructions that make a local array's address, and that array.
std::map<std::uint32_t, const Symbol*> find_local_arrays(
    const ValueGraph& graph, std::deque<Symbol>& arrays) {
  const Symbol* depot = depot_in(graph.function);
  std::map<std::uint64_t, std::vector<std::uint32_t>> by_offset;
  for (std::uint32_t i = 0; depot && i < graph.size(); ++i) {
    const RegisterUse* added = graph.operand(i, Role::source, 1);
    if (graph.meaning(i).flow != Dataflow::adds ||
        graph.meaning(i).type != Type::u64 || !added ||
        !is_address_of(graph, *graph.operand(i, Role::source), *depot)) {
      continue;
    }
    const auto offset = graph.constant(*added);
    if (offset && *offset < depot->size) by_offset[*offset].push_back(i);
  }
  std::map<std::uint32_t, const Symbol*> makers;
  for (auto at = by_offset.begin(); at != by_offset.end(); ++at) {
    const std::uint64_t end =
        std::next(at) != by_offset.end() ? std::next(at)->first : depot->size;
    arrays.push_back(
        {{}, Space::local, depot->address + at->first, end - at->first});
    for (const std::uint32_t maker : at->second) makers[maker] = &arrays.back();
  }
  return makers;
}

class Provenance {
 public:
  Provenance(const Kernel& kernel, const ValueGraph& graph,
             FunctionFacts& facts)
      : graph_(graph),
        makers_(find_local_arrays(graph, facts.local_arrays)),
        origins_(graph.function.value_count) {
    for (const auto* symbols :
         {&kernel.shared_variables, &graph.function.locals}) {
      for (const Symbol& symbol : *symbols)
        merge(variables_[symbol.name], {&symbol, false});
    }
    for (bool changed = true; std::exchange(changed, false);) {
      for (std::uint32_t i = 0; i < graph.size(); ++i) {
        const std::optional<Origin> origin = result_of(i);
        for (const RegisterUse& use : graph.info(i).registers) {
          if (origin && use.role == Role::destination)
            changed |= merge(origins_[use.value], *origin);
        }
      }
    }
  }

  /// Nothing for a register whose definitions have not been reached yet.
  std::optional<Origin> origin_of(const RegisterUse& use) const {
    if (const auto found = variables_.find(use.variable);
        found != variables_.end())
      return found->second;
    return graph_.writers(use).empty() ? Origin{} : origins_[use.value];
  }

 private:
  std::optional<Origin> result_of(std::uint32_t index) const {
    if (const auto made = makers_.find(index); made != makers_.end())
      return Origin{made->second, false};
    Origin result;
    const Meaning& meaning = graph_.meaning(index);
    if (meaning.flow == Dataflow::accesses)
      return {{.parameter = parameter_loaded(index)}};
    std::vector<int> parameters;
    for (unsigned i = 0;
         const RegisterUse* use = graph_.operand(index, Role::source, i); ++i) {
      const std::optional<Origin> source = origin_of(*use);
      if (!source) return std::nullopt;
      if (*source == Origin{}) continue;
      const bool keeps_array =
          only_moves(meaning) || meaning.flow == Dataflow::adds ||
          (meaning.flow == Dataflow::subtracts && i == 0) ||
          (meaning.flow == Dataflow::multiplies && i == 2);
      if (source->parameter < 0) {
        result = keeps_array && result == Origin{} ? *source : mixed;
      } else {
        parameters.push_back(keeps_array ? source->parameter : -1);
      }
    }
    if (result == Origin{} && parameters.size() == 1)
      result.parameter = parameters.front();
    return result;
  }

  int parameter_loaded(std::uint32_t index) const {
    const std::vector<Symbol>& all = graph_.function.parameters;
    const auto found = std::ranges::find(
        all, graph_.operand(index, Role::address)->variable, &Symbol::name);
    const bool is_whole = found != all.end() && found->size == pointer_bytes &&
                          size_of(graph_.meaning(index).type) == pointer_bytes;
    return is_whole ? static_cast<int>(found - all.begin()) : -1;
  }

  static bool merge(std::optional<Origin>& known, Origin origin) {
    if (known && *known != origin) {
      const bool has_array =
          known->array || known->is_mixed || origin.array || origin.is_mixed;
      origin = has_array ? mixed : Origin{};
    }
    return std::exchange(known, origin) != origin;
  }

  const ValueGraph& graph_;
  std::map<std::uint32_t, const Symbol*> makers_;
  std::map<std::string_view, std::optional<Origin>> variables_;
  std::vector<std::optional<Origin>> origins_;
};

}  // namespace

void find_arrays(const Kernel& kernel, const ValueGraph& graph,
                 FunctionFacts& facts) {
  const Provenance provenance(kernel, graph, facts);
  const auto origin_of = [&](const RegisterUse& use) {
    const Origin origin = provenance.origin_of(use).value_or(Origin{});
    return AddressOrigin{origin.array, origin.parameter};
  };
  std::map<std::string_view, AddressOrigin> stored;  // Since the last call.
  for (std::uint32_t i = 0; i < graph.size(); ++i) {
    InstructionFacts& own = facts.instructions[i];
    if (const RegisterUse* address = graph.operand(i, Role::address)) {
      own.origin = origin_of(*address);
      if (graph.is_store(i))
        stored[address->variable] = origin_of(*graph.operand(i, Role::source));
    } else if (graph.meaning(i).trait == Trait::calls) {
      for (const Symbol& argument :
           graph.function.calls[graph.function.code[i].immediate].arguments) {
        own.arguments.push_back(stored[argument.name]);
      }
      stored.clear();
    }
  }
}

}  // namespace warpsim::checks
