// Adding nodes to a graph.
#include "api/graph_jobs.h"
#include "runtime/graphs/nodes.h"

using namespace warpsim::api;

namespace {

// Where a node is to go, checked before anything is made for it.
struct Place {
  Place(const Call& call, cudaGraphNode_t* result, cudaGraph_t handle,
        const cudaGraphNode_t* after, size_t count,
        const cudaGraphEdgeData* data = nullptr)
      : result(out(result)),
        graph(graph_at(call, handle)),
        dependencies(links_to(call, after, data, count)) {
    graph.require_dependencies(dependencies);
  }

  void add(Job job) const {
    result = handle_of(&add_node(graph, std::move(job), dependencies));
  }

  cudaGraphNode_t& result;
  Graph& graph;
  std::vector<Link> dependencies;
};

Job free_job(const Call& call, const Place& place, void* pointer) {
  return job_of(call, free_in(call, place.graph, address_of(pointer)));
}

Job job_for(const Call& call, const Place& place, cudaGraphNodeParams& p) {
  require_no_reserved_bits(p);
  if (p.type == cudaGraphNodeTypeMemFree)
    return free_job(call, place, p.free.dptr);
  if (p.type == cudaGraphNodeTypeMemAlloc) {
    auto request = std::bit_cast<cudaMemAllocNodeParams>(p.alloc);
    Job job = allocation_job(call, place.dependencies, request);
    p.alloc.dptr = request.dptr;
    return job;
  }
  if (p.type == cudaGraphNodeTypeGraph &&
      p.graph.ownership == cudaGraphChildGraphOwnershipMove)
    return job_of(
        call, moved_child(call, graph_at(call, p.graph.graph), place.graph));
  return general_job(call, p);
}

}  // namespace

extern "C" {

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaKernelNodeParams* p) {
  return enter(HERE, [&](const Call& call) {
    Place(call, node, graph, after, count).add(kernel_job(call, out(p)));
  });
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaMemcpy3DParms* p) {
  return enter(HERE, [&](const Call& call) {
    Place(call, node, graph, after, count).add(copy_job(call, out(p)));
  });
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t* after, size_t count,
                                     void* to, const void* from, size_t size,
                                     cudaMemcpyKind kind) {
  return enter(HERE, [&](const Call& call) {
    Place(call, node, graph, after, count)
        .add(copy_job(call, to, from, size, kind));
  });
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* node,
                                           cudaGraph_t graph,
                                           const cudaGraphNode_t* after,
                                           size_t count, const void* symbol,
                                           const void* from, size_t size,
                                           size_t offset, cudaMemcpyKind kind) {
  return enter(HERE, [&](const Call& call) {
    Place(call, node, graph, after, count)
        .add(to_symbol_job(call, symbol, from, size, offset, kind));
  });
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(
    cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
    size_t count, void* to, const void* symbol, size_t size, size_t offset,
    cudaMemcpyKind kind) {
  return enter(HERE, [&](const Call& call) {
    Place(call, node, graph, after, count)
        .add(from_symbol_job(call, to, symbol, size, offset, kind));
  });
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaMemsetParams* p) {
  return enter(HERE, [&](const Call& call) {
    Place(call, node, graph, after, count).add(fill_job(call, out(p)));
  });
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                 const cudaGraphNode_t* after, size_t count,
                                 const cudaHostNodeParams* p) {
  return enter(HERE, [&](const Call& call) {
    Place(call, node, graph, after, count).add(host_job(call, out(p)));
  });
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t* node,
                                        cudaGraph_t graph,
                                        const cudaGraphNode_t* after,
                                        size_t count, cudaEvent_t event) {
  return enter(HERE, [&](const Call& call) {
    Place(call, node, graph, after, count).add(record_job(call, event));
  });
}

cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                      const cudaGraphNode_t* after,
                                      size_t count, cudaEvent_t event) {
  return enter(HERE, [&](const Call& call) {
    Place(call, node, graph, after, count).add(wait_job(call, event));
  });
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                       const cudaGraphNode_t* after,
                                       size_t count, cudaGraph_t child) {
  return enter(HERE, [&](const Call& call) {
    Place(call, node, graph, after, count).add(child_job(call, child));
  });
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                  const cudaGraphNode_t* after, size_t count) {
  return enter(HERE, [&](const Call& call) {
    Place(call, node, graph, after, count).add(job_of(call, Empty{}));
  });
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t* after, size_t count,
                                     cudaMemAllocNodeParams* p) {
  return enter(HERE, [&](const Call& call) {
    const Place place(call, node, graph, after, count);
    place.add(allocation_job(call, place.dependencies, out(p)));
  });
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                    const cudaGraphNode_t* after, size_t count,
                                    void* pointer) {
  return enter(HERE, [&](const Call& call) {
    const Place place(call, node, graph, after, count);
    place.add(free_job(call, place, pointer));
  });
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph,
                             const cudaGraphNode_t* after,
                             const cudaGraphEdgeData* data, size_t count,
                             cudaGraphNodeParams* p) {
  return enter(HERE, [&](const Call& call) {
    const Place place(call, node, graph, after, count, data);
    place.add(job_for(call, place, out(p)));
  });
}

}  // extern "C"
