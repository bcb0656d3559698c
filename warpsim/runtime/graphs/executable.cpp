#include "runtime/graphs/executable.h"

#include <unordered_map>
#include <unordered_set>

#include "runtime/graphs/capture.h"
#include "runtime/graphs/nodes.h"

namespace warpsim::runtime {
namespace {

using Pairs = std::vector<std::pair<Node*, const Node*>>;  // Old, new.

bool is_alike(const End& old, const End& next) {
  return old.is_on_host() || next.is_on_host() || old.device == next.device;
}

bool is_flat(Extent extent) { return extent.height == 1 && extent.depth == 1; }

// Only a single row may change its length.
bool is_alike(Extent old, Extent next) {
  return old.height == next.height && old.depth == next.depth &&
         (is_flat(old) || old.width == next.width);
}

UpdateResult compare(const Job& old, const Job& next) {
  if (old.payload.index() != next.payload.index())
    return UpdateResult::node_type_changed;
  bool fits = true;
  if (const auto* launch = std::get_if<Launch>(&old.payload)) {
    if (launch->cooperative != std::get<Launch>(next.payload).cooperative)
      return UpdateResult::attributes_changed;
    fits = old.device == next.device;
  } else if (const auto* copy = std::get_if<Copy>(&old.payload)) {
    const Copy& other = std::get<Copy>(next.payload);
    fits = copy->direction == other.direction && is_alike(copy->to, other.to) &&
           is_alike(copy->from, other.from) &&
           is_alike(copy->extent, other.extent);
  } else if (const auto* fill = std::get_if<Fill>(&old.payload)) {
    const Fill& other = std::get<Fill>(next.payload);
    fits = is_alike(fill->to, other.to) && is_alike(fill->extent, other.extent);
  } else if (const auto* allocate = std::get_if<Allocate>(&old.payload)) {
    if (allocate->reservation != std::get<Allocate>(next.payload).reservation)
      return UpdateResult::error;
  } else if (const auto* free = std::get_if<Free>(&old.payload)) {
    if (free->address != std::get<Free>(next.payload).address)
      return UpdateResult::error;
  }
  return fits ? UpdateResult::success : UpdateResult::parameters_changed;
}

std::vector<Node*> exits_of(const Graph& graph) {
  std::vector<Node*> exits;
  for (const auto& node : graph.nodes()) {
    if (node->dependents.empty()) exits.push_back(node.get());
  }
  return exits;
}

// As CUDA does: the exits in order, and then each pair's dependencies in order.
UpdateOutcome pair_nodes(const Graph& old, const Graph& next, Pairs& pairs) {
  constexpr auto changed = UpdateResult::topology_changed;
  if (old.nodes().size() != next.nodes().size()) return {changed};
  std::unordered_map<const Node*, const Node*> partners;
  std::unordered_set<const Node*> taken;
  const auto pair = [&](Node* one, const Node* other) {
    if (partners.contains(one)) return partners[one] == other;
    if (!taken.insert(other).second) return false;
    partners[one] = other;
    pairs.emplace_back(one, other);
    return true;
  };
  const std::vector<Node*> old_exits = exits_of(old), exits = exits_of(next);
  if (exits.size() > old_exits.size()) return {changed, exits.front()};
  if (exits.size() < old_exits.size()) return {changed};
  for (size_t i = 0; i < exits.size(); ++i) pair(old_exits[i], exits[i]);
  for (size_t at = 0; at < pairs.size(); ++at) {
    const auto [one, other] = pairs[at];
    if (one->dependencies.size() != other->dependencies.size())
      return {changed, other};
    for (size_t i = 0; i < one->dependencies.size(); ++i) {
      const Link &before = one->dependencies[i], &now = other->dependencies[i];
      if (before.data != now.data || !pair(before.node, now.node))
        return {changed, other, now.node};
    }
  }
  return {pairs.size() == old.nodes().size() ? UpdateResult::success : changed};
}

// Adds the pairs whose jobs are to be copied, from children too.
UpdateOutcome plan(const Graph& old, const Graph& next, Pairs& changes) {
  Pairs pairs;
  UpdateOutcome outcome = pair_nodes(old, next, pairs);
  for (const auto& [one, other] : pairs) {
    if (outcome.result != UpdateResult::success) return outcome;
    outcome = {compare(one->job, other->job), other};
    if (outcome.result == UpdateResult::success && one->job.is<Child>()) {
      outcome = plan(*std::get<Child>(one->job.payload).graph,
                     *std::get<Child>(other->job.payload).graph, changes);
    } else {
      changes.emplace_back(one, other);
    }
  }
  return outcome.result == UpdateResult::success ? UpdateOutcome{} : outcome;
}

}  // namespace

bool has_cycle(const Graph& graph) {
  bool found = graph.in_order().size() != graph.nodes().size();
  for (const auto& node : graph.nodes()) {
    if (const auto* child = std::get_if<Child>(&node->job.payload))
      found = found || has_cycle(*child->graph);
  }
  return found;
}

Handle instantiate(const Call& call, Graph& graph, uint64_t flags) {
  using namespace instantiation;
  call.device();
  require_safe_beside_captures(call);
  require((flags &
           ~(frees_on_launch | uploads | for_device | uses_priorities)) == 0);
  if (flags & for_device)
    call.refuse(
        "a graph for kernels to launch (cudaGraphInstantiateFlagDeviceLaunch)");
  require(!has_cycle(graph));
  require(graph.latest_executable.expired() || !graph.has_memory_nodes(),
          Error::NotSupported);
  const auto executable = std::make_shared<Executable>();
  executable->graph = graph.clone();
  executable->flags = flags & ~uploads;
  for_each_node(*executable->graph, [&](Node& node) {
    executable->by_original[node.original] = &node;
  });
  graph.latest_executable = executable;
  Graphs& graphs = call.session.graphs();
  return graphs.executables.emplace(graphs.new_handle(), executable)
      .first->first;
}

Node& twin_of(const Executable& executable, Handle original) {
  const auto found = executable.by_original.find(original);
  require(found != executable.by_original.end());
  return *found->second;
}

Node& switchable_twin_of(const Executable& executable, Handle original) {
  Node& twin = twin_of(executable, original);
  require(twin.job.is<Launch>() || twin.job.is<Copy>() || twin.job.is<Fill>());
  return twin;
}

void update_node(Node& twin, Job job) {
  keep_attributes(twin.job, job);
  require(compare(twin.job, job) == UpdateResult::success);
  if (const auto* child = std::get_if<Child>(&job.payload)) {
    require(update(*payload_of<Child>(twin).graph, *child->graph).result ==
                UpdateResult::success,
            Error::GraphExecUpdateFailure);
  } else {
    twin.job = std::move(job);
  }
}

UpdateOutcome update(Graph& instantiated, const Graph& from) {
  Pairs changes;
  const UpdateOutcome outcome = plan(instantiated, from, changes);
  if (outcome.result != UpdateResult::success) return outcome;
  for (const auto& [node, source] : changes) node->job = source->job;
  instantiated.user_objects = from.user_objects;
  return {};
}

}  // namespace warpsim::runtime
