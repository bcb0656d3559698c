// Replacing a node's parameters, in a graph or in an executable.
#include "api/graph_jobs.h"
#include "runtime/graphs/executable.h"
#include "runtime/graphs/nodes.h"

using namespace warpsim::api;

namespace {

void set(const Call& call, cudaGraphNode_t node, Job job) {
  set_job(node_at(call, node), std::move(job));
}

void set(const Call& call, cudaGraphExec_t executable, cudaGraphNode_t node,
         Job job) {
  update_node(twin_of(executable_at(call, executable), node), std::move(job));
}

}  // namespace

extern "C" {

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const cudaKernelNodeParams* p) {
  return enter(HERE, [&](const Call& call) {
    set(call, node, kernel_job(call, out(p)));
  });
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node,
                                         const cudaMemcpy3DParms* p) {
  return enter(
      HERE, [&](const Call& call) { set(call, node, copy_job(call, out(p))); });
}

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void* to,
                                           const void* from, size_t size,
                                           cudaMemcpyKind kind) {
  return enter(HERE, [&](const Call& call) {
    set(call, node, copy_job(call, to, from, size, kind));
  });
}

cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node,
                                                 const void* symbol,
                                                 const void* from, size_t size,
                                                 size_t offset,
                                                 cudaMemcpyKind kind) {
  return enter(HERE, [&](const Call& call) {
    set(call, node, to_symbol_job(call, symbol, from, size, offset, kind));
  });
}

cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node,
                                                   void* to, const void* symbol,
                                                   size_t size, size_t offset,
                                                   cudaMemcpyKind kind) {
  return enter(HERE, [&](const Call& call) {
    set(call, node, from_symbol_job(call, to, symbol, size, offset, kind));
  });
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node,
                                         const cudaMemsetParams* p) {
  return enter(
      HERE, [&](const Call& call) { set(call, node, fill_job(call, out(p))); });
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node,
                                       const cudaHostNodeParams* p) {
  return enter(
      HERE, [&](const Call& call) { set(call, node, host_job(call, out(p))); });
}

cudaError_t cudaGraphEventRecordNodeSetEvent(cudaGraphNode_t node,
                                             cudaEvent_t event) {
  return enter(HERE, [&](const Call& call) {
    set(call, node, record_job(call, event));
  });
}

cudaError_t cudaGraphEventWaitNodeSetEvent(cudaGraphNode_t node,
                                           cudaEvent_t event) {
  return enter(
      HERE, [&](const Call& call) { set(call, node, wait_job(call, event)); });
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node,
                                   cudaGraphNodeParams* p) {
  return enter(HERE, [&](const Call& call) {
    set(call, node, general_job(call, out(p)));
  });
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable,
                                             cudaGraphNode_t node,
                                             const cudaKernelNodeParams* p) {
  return enter(HERE, [&](const Call& call) {
    set(call, executable, node, kernel_job(call, out(p)));
  });
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t executable,
                                             cudaGraphNode_t node,
                                             const cudaMemcpy3DParms* p) {
  return enter(HERE, [&](const Call& call) {
    set(call, executable, node, copy_job(call, out(p)));
  });
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t executable,
                                               cudaGraphNode_t node, void* to,
                                               const void* from, size_t size,
                                               cudaMemcpyKind kind) {
  return enter(HERE, [&](const Call& call) {
    set(call, executable, node, copy_job(call, to, from, size, kind));
  });
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(
    cudaGraphExec_t executable, cudaGraphNode_t node, const void* symbol,
    const void* from, size_t size, size_t offset, cudaMemcpyKind kind) {
  return enter(HERE, [&](const Call& call) {
    set(call, executable, node,
        to_symbol_job(call, symbol, from, size, offset, kind));
  });
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(
    cudaGraphExec_t executable, cudaGraphNode_t node, void* to,
    const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind) {
  return enter(HERE, [&](const Call& call) {
    set(call, executable, node,
        from_symbol_job(call, to, symbol, size, offset, kind));
  });
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t executable,
                                             cudaGraphNode_t node,
                                             const cudaMemsetParams* p) {
  return enter(HERE, [&](const Call& call) {
    set(call, executable, node, fill_job(call, out(p)));
  });
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t executable,
                                           cudaGraphNode_t node,
                                           const cudaHostNodeParams* p) {
  return enter(HERE, [&](const Call& call) {
    set(call, executable, node, host_job(call, out(p)));
  });
}

cudaError_t cudaGraphExecEventRecordNodeSetEvent(cudaGraphExec_t executable,
                                                 cudaGraphNode_t node,
                                                 cudaEvent_t event) {
  return enter(HERE, [&](const Call& call) {
    set(call, executable, node, record_job(call, event));
  });
}

cudaError_t cudaGraphExecEventWaitNodeSetEvent(cudaGraphExec_t executable,
                                               cudaGraphNode_t node,
                                               cudaEvent_t event) {
  return enter(HERE, [&](const Call& call) {
    set(call, executable, node, wait_job(call, event));
  });
}

cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t executable,
                                                 cudaGraphNode_t node,
                                                 cudaGraph_t child) {
  return enter(HERE, [&](const Call& call) {
    set(call, executable, node, child_job(call, child));
  });
}

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t executable,
                                       cudaGraphNode_t node,
                                       cudaGraphNodeParams* p) {
  return enter(HERE, [&](const Call& call) {
    set(call, executable, node, general_job(call, out(p)));
  });
}

}  // extern "C"
