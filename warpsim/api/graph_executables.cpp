// Instantiating, updating and launching graphs.
#include "api/graph_handles.h"
#include "runtime/graphs/executable.h"
#include "runtime/graphs/replay.h"

using namespace warpsim::api;

namespace {

static_assert(instantiation::frees_on_launch ==
                  cudaGraphInstantiateFlagAutoFreeOnLaunch &&
              instantiation::uploads == cudaGraphInstantiateFlagUpload &&
              instantiation::for_device ==
                  cudaGraphInstantiateFlagDeviceLaunch &&
              instantiation::uses_priorities ==
                  cudaGraphInstantiateFlagUseNodePriority);

void make(const Call& call, cudaGraphExec_t* result, cudaGraph_t graph,
          uint64_t flags) {
  require(result != nullptr);
  *result = pointer_to<CUgraphExec_st>(
      instantiate(call, graph_at(call, graph), flags).number);
}

}  // namespace

extern "C" {

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                 unsigned long long flags) {
  return enter(HERE, [&](const Call& call) {
    require(!(flags & instantiation::uploads));
    make(call, executable, graph, flags);
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable,
                                          cudaGraph_t graph,
                                          unsigned long long flags) {
  return enter(HERE, [&](const Call& call) {
    require(!(flags & instantiation::uploads));
    make(call, executable, graph, flags);
  });
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t* executable,
                                           cudaGraph_t graph,
                                           cudaGraphInstantiateParams* p) {
  return enter(HERE, [&](const Call& call) {
    out(p).errNode_out = nullptr;
    p->result_out = cudaGraphInstantiateError;
    if (has_cycle(graph_at(call, graph)))
      p->result_out = cudaGraphInstantiateInvalidStructure;
    make(call, executable, graph, p->flags);
    if (p->flags & instantiation::uploads)
      upload_graph(call, *executable, p->uploadStream);
    p->result_out = cudaGraphInstantiateSuccess;
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  return enter(HERE, [&](const Call& call) {
    require(call.session.graphs().executables.erase(executable) == 1);
  });
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t executable,
                                  unsigned long long* flags) {
  return enter(HERE, [&](const Call& call) {
    out(flags) = executable_at(call, executable).flags;
  });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
  return enter(
      HERE, [&](const Call& call) { upload_graph(call, executable, stream); });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  return enter(
      HERE, [&](const Call& call) { launch_graph(call, executable, stream); });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* info) {
  return enter(HERE, [&](const Call& call) {
    if (info) *info = {cudaGraphExecUpdateError, nullptr, nullptr};
    const UpdateOutcome outcome =
        update(*executable_at(call, executable).graph, graph_at(call, graph));
    if (info) {
      *info = {static_cast<cudaGraphExecUpdateResult>(outcome.result),
               handle_of(outcome.node), handle_of(outcome.dependency)};
    }
    require(outcome.result == UpdateResult::success,
            Error::GraphExecUpdateFailure);
  });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable,
                                    cudaGraphNode_t node, unsigned is_enabled) {
  return enter(HERE, [&](const Call& call) {
    switchable_twin_of(executable_at(call, executable), node).is_enabled =
        is_enabled != 0;
  });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable,
                                    cudaGraphNode_t node,
                                    unsigned* is_enabled) {
  return enter(HERE, [&](const Call& call) {
    out(is_enabled) =
        switchable_twin_of(executable_at(call, executable), node).is_enabled;
  });
}

}  // extern "C"
