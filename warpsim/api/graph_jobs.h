// CUDA's descriptions of nodes, checked and in the runtime's terms. Each kind
// can be added, set in a graph and set in an executable from the same one.
#pragma once

#include "api/graph_handles.h"

namespace warpsim::api {

Job kernel_job(const Call& call, const cudaKernelNodeParams& p);
Job copy_job(const Call& call, const cudaMemcpy3DParms& p);
Job copy_job(const Call& call, void* to, const void* from, size_t size,
             cudaMemcpyKind kind);
Job to_symbol_job(const Call& call, const void* symbol, const void* from,
                  size_t size, size_t offset, cudaMemcpyKind kind);
Job from_symbol_job(const Call& call, void* to, const void* symbol, size_t size,
                    size_t offset, cudaMemcpyKind kind);
Job fill_job(const Call& call, const cudaMemsetParams& p);
Job host_job(const Call& call, const cudaHostNodeParams& p);
Job child_job(const Call& call, cudaGraph_t graph);
Job record_job(const Call& call, cudaEvent_t event);
Job wait_job(const Call& call, cudaEvent_t event);
// Gives the program the address.
Job allocation_job(const Call& call, std::span<const Link> dependencies,
                   cudaMemAllocNodeParams& p);
// Of any kind that does not depend on its place in a graph.
Job general_job(const Call& call, const cudaGraphNodeParams& p);
void require_no_reserved_bits(const cudaGraphNodeParams& p);

// What an allocation's node keeps of its parameters.
struct AllocationRequest {
  cudaMemPoolProps properties;
  std::vector<cudaMemAccessDesc> access;
};

}  // namespace warpsim::api
