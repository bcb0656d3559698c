// Instantiating a graph, and changing the result.
#pragma once

#include "runtime/call.h"

namespace warpsim::runtime {

// CUDA's numbers for the flags of cudaGraphInstantiate.
namespace instantiation {
inline constexpr uint64_t frees_on_launch = 1, uploads = 2, for_device = 4,
                          uses_priorities = 8;
}

bool has_cycle(const Graph& graph);
Handle instantiate(const Call& call, Graph& graph, uint64_t flags);

// The executable's twin of a node of the graph from which it was made.
Node& twin_of(const Executable& executable, Handle original);
// The same for a node of a kind that can be switched off.
Node& switchable_twin_of(const Executable& executable, Handle original);
void update_node(Node& twin, Job job);

// CUDA's numbers for a cudaGraphExecUpdateResult.
enum class UpdateResult : unsigned {
  success = 0,
  error = 1,
  topology_changed = 2,
  node_type_changed = 3,
  parameters_changed = 5,
  attributes_changed = 8,
};

struct UpdateOutcome {
  UpdateResult result = UpdateResult::success;
  const Node* node = nullptr;  // In the new graph.
  const Node* dependency = nullptr;
};

// Gives each node the job of its counterpart in `from`, or changes none.
UpdateOutcome update(Graph& instantiated, const Graph& from);

}  // namespace warpsim::runtime
