// CUDA's ways to name graphs, nodes and edges, in the runtime's terms.
#pragma once

#include <bit>

#include "api/entry.h"

namespace warpsim::api {

inline Graph& graph_at(const Call& call, cudaGraph_t graph) {
  return call.session.graphs().graph(graph);
}

inline Node& node_at(const Call& call, cudaGraphNode_t node) {
  return call.session.graphs().node(node);
}

inline Executable& executable_at(const Call& call, cudaGraphExec_t executable) {
  return call.session.graphs().executable(executable);
}

inline cudaGraph_t handle_of(const Graph& graph) {
  return pointer_to<CUgraph_st>(graph.handle().number);
}

inline cudaGraphNode_t handle_of(const Node* node) {
  return node ? pointer_to<CUgraphNode_st>(node->handle.number) : nullptr;
}

// `data` may be null.
inline std::vector<Link> links_to(const Call& call,
                                  const cudaGraphNode_t* nodes,
                                  const cudaGraphEdgeData* data, size_t count) {
  require(nodes || count == 0);
  std::vector<Link> links;
  for (size_t i = 0; i < count; ++i)
    links.push_back({&node_at(call, nodes[i]),
                     data ? std::bit_cast<uint64_t>(data[i]) : 0});
  return links;
}

inline cudaGraphNodeType type_of(const Node& node) {
  constexpr std::array types{
      cudaGraphNodeTypeKernel,    cudaGraphNodeTypeMemcpy,
      cudaGraphNodeTypeMemset,    cudaGraphNodeTypeHost,
      cudaGraphNodeTypeGraph,     cudaGraphNodeTypeEmpty,
      cudaGraphNodeTypeWaitEvent, cudaGraphNodeTypeEventRecord,
      cudaGraphNodeTypeMemAlloc,  cudaGraphNodeTypeMemFree};
  static_assert(types.size() == std::variant_size_v<Payload>);
  return types[node.job.payload.index()];
}

}  // namespace warpsim::api
