#include "api/graph_jobs.h"

#include "api/arguments.h"
#include "api/host_function.h"
#include "api/transfers.h"
#include "runtime/graphs/nodes.h"
#include "runtime/launch.h"

namespace warpsim::api {
namespace {

Job row_job(const Call& call, Layout to, Layout from, size_t size,
            cudaMemcpyKind kind) {
  require(size != 0);
  return job_of(call,
                checked_copy(call, to, from, {size, 1, 1}, direction_of(kind)));
}

int device_at(const Call& call, const cudaMemLocation& location) {
  require(location.type == cudaMemLocationTypeDevice && location.id >= 0 &&
          location.id < call.session.options().device_count);
  return location.id;
}

}  // namespace

Job kernel_job(const Call& call, const cudaKernelNodeParams& p) {
  const uint64_t stub = address_of(p.func);
  const Kernel& kernel = *kernel_at(call, stub).code;
  require(!p.extra || !p.kernelParams);
  if (p.extra) call.refuse("passing a kernel's arguments in `extra`");
  return job_of(
      call, checked_launch(call,
                           {stub, to_dim3(p.gridDim), to_dim3(p.blockDim),
                            packed(kernel, p.kernelParams), p.sharedMemBytes},
                           call.device().index()));
}

Job copy_job(const Call& call, const cudaMemcpy3DParms& p) {
  cudaMemcpy3DParms box = p;
  // A single row needs no pitch.
  if (p.extent.height == 1 && p.extent.depth == 1) {
    for (cudaPitchedPtr* side : {&box.srcPtr, &box.dstPtr}) {
      if (side->pitch == 0) side->pitch = p.extent.width;
    }
  }
  const Extent extent = checked_extent(call, box);
  require(!extent.is_empty());
  Job job = job_of(
      call, checked_copy(call, at(p.dstPtr, p.dstPos), at(p.srcPtr, p.srcPos),
                         extent, direction_of(p.kind)));
  job.as_given = p;
  return job;
}

Job copy_job(const Call& call, void* to, const void* from, size_t size,
             cudaMemcpyKind kind) {
  return row_job(call, at(to), at(from), size, kind);
}

Job to_symbol_job(const Call& call, const void* symbol, const void* from,
                  size_t size, size_t offset, cudaMemcpyKind kind) {
  return row_job(call,
                 {within_symbol(call, address_of(symbol), offset, size,
                                direction_of(kind), true)},
                 at(from), size, kind);
}

Job from_symbol_job(const Call& call, void* to, const void* symbol, size_t size,
                    size_t offset, cudaMemcpyKind kind) {
  return row_job(call, at(to),
                 {within_symbol(call, address_of(symbol), offset, size,
                                direction_of(kind), false)},
                 size, kind);
}

Job fill_job(const Call& call, const cudaMemsetParams& p) {
  require(p.elementSize == 1 || p.elementSize == 2 || p.elementSize == 4);
  Extent extent{0, p.height, 1};
  require(!__builtin_mul_overflow(p.width, p.elementSize, &extent.width) &&
          !extent.is_empty() && address_of(p.dst) % p.elementSize == 0);
  Fill fill = checked_fill(call, at(p.dst, p.pitch), 0, extent);
  fill.value = p.value;
  fill.element_bytes = p.elementSize;
  return job_of(call, std::move(fill));
}

Job host_job(const Call& call, const cudaHostNodeParams& p) {
  return job_of(call, host_function(p.fn, p.userData));
}

Job child_job(const Call& call, cudaGraph_t graph) {
  return job_of(call, Child{clone_of(graph_at(call, graph))});
}

Job record_job(const Call& call, cudaEvent_t event) {
  require(event != nullptr);
  return job_of(call, EventRecord{event}, call.event(event).device);
}

Job wait_job(const Call& call, cudaEvent_t event) {
  require(event != nullptr);
  call.event(event);
  return job_of(call, EventWait{event});
}

Job allocation_job(const Call& call, std::span<const Link> dependencies,
                   cudaMemAllocNodeParams& p) {
  require(p.poolProps.allocType == cudaMemAllocationTypePinned &&
          p.poolProps.handleTypes == cudaMemHandleTypeNone &&
          (p.accessDescs || p.accessDescCount == 0));
  AllocationRequest request{p.poolProps,
                            {p.accessDescs, p.accessDescs + p.accessDescCount}};
  DeviceSet peers;
  for (const cudaMemAccessDesc& access : request.access)
    peers[device_at(call, access.location)] =
        access.flags != cudaMemAccessFlagsProtNone;
  const int device = device_at(call, p.poolProps.location);
  const Allocate allocate =
      allocation_after(call, dependencies, p.bytesize, device, peers);
  p.dptr = pointer_to(allocate.reservation->info.address);
  Job job = job_of(call, allocate, device);
  job.as_given = std::move(request);
  return job;
}

void require_no_reserved_bits(const cudaGraphNodeParams& p) {
  require((p.reserved0[0] | p.reserved0[1] | p.reserved0[2] | p.reserved2) ==
          0);
}

Job general_job(const Call& call, const cudaGraphNodeParams& p) {
  require_no_reserved_bits(p);
  switch (p.type) {
    case cudaGraphNodeTypeKernel:
      return kernel_job(call, {p.kernel.func, p.kernel.gridDim,
                               p.kernel.blockDim, p.kernel.sharedMemBytes,
                               p.kernel.kernelParams, p.kernel.extra});
    case cudaGraphNodeTypeMemcpy:
      return copy_job(call, p.memcpy.copyParams);
    case cudaGraphNodeTypeMemset:
      return fill_job(call, std::bit_cast<cudaMemsetParams>(p.memset));
    case cudaGraphNodeTypeHost:
      return host_job(call, {p.host.fn, p.host.userData});
    case cudaGraphNodeTypeGraph:
      return child_job(call, p.graph.graph);
    case cudaGraphNodeTypeEmpty:
      return job_of(call, Empty{});
    case cudaGraphNodeTypeWaitEvent:
      return wait_job(call, p.eventWait.event);
    case cudaGraphNodeTypeEventRecord:
      return record_job(call, p.eventRecord.event);
    case cudaGraphNodeTypeExtSemaphoreSignal:
    case cudaGraphNodeTypeExtSemaphoreWait:
      call.refuse("a node for external semaphores");
    case cudaGraphNodeTypeConditional:
      call.refuse("a conditional node");
    default:
      throw ApiError{Error::InvalidValue};
  }
}

}  // namespace warpsim::api
