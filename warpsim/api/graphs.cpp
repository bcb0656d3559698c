// Graphs as wholes, their edges, and the questions about their shape.
#include <algorithm>
#include <fstream>

#include "api/graph_handles.h"
#include "runtime/graphs/dot.h"
#include "runtime/graphs/nodes.h"

using namespace warpsim::api;

namespace {

// With no array, only counts. Otherwise fills `count` entries, the spare ones
// with zeros, and lowers `count` to the number that there are.
void list(std::span<const Link> links, cudaGraphNode_t* nodes,
          cudaGraphEdgeData* data, size_t* count) {
  require(count && (nodes ? *count > 0 : !data));
  for (size_t i = 0; nodes && i < *count; ++i) {
    const Link link = i < links.size() ? links[i] : Link{};
    require(data || link.data == 0, Error::LossyQuery);
    nodes[i] = handle_of(link.node);
    if (data) data[i] = std::bit_cast<cudaGraphEdgeData>(link.data);
  }
  *count = nodes ? std::min(*count, links.size()) : links.size();
}

std::vector<Link> nodes_of(const Graph& graph) {
  std::vector<Link> all;
  for (const auto& node : graph.nodes()) all.push_back({node.get()});
  return all;
}

void change_edges(const Call& call, void (Graph::*change)(Link, Node&),
                  cudaGraph_t handle, const cudaGraphNode_t* from,
                  const cudaGraphNode_t* to, const cudaGraphEdgeData* data,
                  size_t count) {
  Graph& graph = graph_at(call, handle);
  const std::vector<Link> tails = links_to(call, from, data, count),
                          heads = links_to(call, to, nullptr, count);
  for (size_t i = 0; i < count; ++i) (graph.*change)(tails[i], *heads[i].node);
}

}  // namespace

extern "C" {

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    require(graph && flags == 0);
    *graph = handle_of(call.session.graphs().create());
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return enter(HERE,
               [&](const Call& call) { call.session.graphs().take(graph); });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t original) {
  return enter(HERE, [&](const Call& call) {
    require(clone != nullptr);
    *clone = handle_of(
        call.session.graphs().keep(clone_of(graph_at(call, original))));
  });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t* result,
                                     cudaGraphNode_t original,
                                     cudaGraph_t clone) {
  return enter(HERE, [&](const Call& call) {
    const auto& nodes = graph_at(call, clone).nodes();
    const auto found = std::ranges::find(nodes, node_at(call, original).handle,
                                         &Node::original);
    require(found != nodes.end());
    out(result) = handle_of(found->get());
  });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t handle) {
  return enter(HERE, [&](const Call& call) {
    Node& node = node_at(call, handle);
    node.graph->remove(node);
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph,
                                     const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to,
                                     const cudaGraphEdgeData* data,
                                     size_t count) {
  return enter(HERE, [&](const Call& call) {
    change_edges(call, &Graph::connect, graph, from, to, data, count);
  });
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph,
                                        const cudaGraphNode_t* from,
                                        const cudaGraphNode_t* to,
                                        const cudaGraphEdgeData* data,
                                        size_t count) {
  return enter(HERE, [&](const Call& call) {
    change_edges(call, &Graph::disconnect, graph, from, to, data, count);
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node,
                                 cudaGraphNodeType* type) {
  return enter(HERE, [&](const Call& call) {
    out(type) = type_of(node_at(call, node));
  });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes,
                              size_t* count) {
  return enter(HERE, [&](const Call& call) {
    list(nodes_of(graph_at(call, graph)), nodes, nullptr, count);
  });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes,
                                  size_t* count) {
  return enter(HERE, [&](const Call& call) {
    std::vector<Link> roots = nodes_of(graph_at(call, graph));
    std::erase_if(roots, [](const Link& link) {
      return !link.node->dependencies.empty();
    });
    list(roots, nodes, nullptr, count);
  });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from,
                              cudaGraphNode_t* to, cudaGraphEdgeData* data,
                              size_t* count) {
  return enter(HERE, [&](const Call& call) {
    require(!from == !to);
    std::vector<Link> tails, heads;
    for (const auto& node : graph_at(call, graph).nodes()) {
      tails.insert(tails.end(), node->dependents.size(), {node.get()});
      heads.insert(heads.end(), node->dependents.begin(),
                   node->dependents.end());
    }
    size_t room = out(count);
    list(tails, from, nullptr, &room);
    list(heads, to, data, count);
  });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node,
                                         cudaGraphNode_t* nodes,
                                         cudaGraphEdgeData* data,
                                         size_t* count) {
  return enter(HERE, [&](const Call& call) {
    list(node_at(call, node).dependencies, nodes, data, count);
  });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node,
                                           cudaGraphNode_t* nodes,
                                           cudaGraphEdgeData* data,
                                           size_t* count) {
  return enter(HERE, [&](const Call& call) {
    list(node_at(call, node).dependents, nodes, data, count);
  });
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t handle, const char* path,
                                   unsigned) {
  return enter(HERE, [&](const Call& call) {
    const Graph& graph = graph_at(call, handle);
    require(path != nullptr);
    std::ofstream file(path);
    require(!(file << dot_of(graph)).flush().fail(), Error::OperatingSystem);
  });
}

}  // extern "C"
