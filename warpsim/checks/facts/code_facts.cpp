#include "checks/facts/code_facts.h"

#include <utility>

#include "checks/facts/value_graph.h"

namespace warpsim::checks {

void CodeFacts::load(const Site& site) {
  const Kernel& kernel = *site.warp->block->grid->kernel;
  const Function* function = site.frame->function;
  // A cp.async is seen when it is waited for, perhaps in another function.
  if (!holds(function->code, site.instruction)) {
    for (const auto& [pointer, other] : kernel.functions) {
      if (holds(other.code, site.instruction)) function = &other;
    }
  }
  const auto [entry, is_new] = facts_.try_emplace(function);
  FunctionFacts& facts = entry->second;
  if (is_new) {
    const ValueGraph graph(*function);
    facts.instructions.resize(graph.size());
    find_arrays(kernel, graph, facts);
    find_waits(graph, facts);
    find_idioms(kernel, graph, facts);
  }
  recent_code_ = function->code;
  recent_facts_ = facts.instructions.data();
}

std::optional<Symbol> CodeFacts::array_of(const Site& site) {
  Site at = site;
  AddressOrigin origin = of(at).origin;
  while (origin.parameter >= 0 && at.frame->caller != nullptr) {
    at = {at.warp, at.frame->caller, at.frame->call, at.lanes};
    const std::vector<AddressOrigin>& arguments = of(at).arguments;
    origin = std::cmp_less(origin.parameter, arguments.size())
                 ? arguments[origin.parameter]
                 : AddressOrigin{};
  }
  if (origin.array == nullptr) return std::nullopt;
  Symbol array = *origin.array;
  if (array.space == Space::local) array.address += at.frame->local_base;
  return array;
}

bool CodeFacts::awaits(const Site& site) {
  if (!site.instruction->polls || !of(site).result_is_used) return false;
  for (Site at = site; !of(at).awaits; at.frame = at.frame->caller) {
    if (at.frame->caller == nullptr) return false;
    at.instruction = at.frame->call;
  }
  return true;
}

}  // namespace warpsim::checks
