#include "checks/context.h"

#include "report/words.h"

namespace warpsim::checks {

void Context::on_enqueue(const Operation& operation) {
  calls_.resize(operation.id);
  if (operation.kind != Operation::Kind::marker)
    calls_.back() = &capture(operation.call);
  if (operation.graph_launch != 0)
    graph_launches_[operation.id] = operation.graph_launch;
}

OperationId Context::graph_launch_of(OperationId id) const {
  const auto found = graph_launches_.find(id);
  return found != graph_launches_.end() ? found->second : 0;
}

void Context::add_library_call(Finding& finding) {
  const Witness& first = finding.witnesses.front();
  if (first.operation != 0 && is_library_function(first.kernel) &&
      (first.place.file.empty() || world.is_library_header(first.place.file))) {
    const std::vector<Witness> calls =
        host_places.of_call("call of the library", call_of(first.operation));
    finding.witnesses.insert(finding.witnesses.begin(), calls.begin(),
                             calls.end());
  }
}

Location Context::location(const LaunchRecord* launch, Space space,
                           std::uint64_t address) const {
  if (space == Space::shared) return locate_shared(*launch, nullptr, address);
  const Allocation* allocation = allocations.find(address);
  return locate(allocation != nullptr ? *allocation : Allocation{}, address,
                launch);
}

}  // namespace warpsim::checks
