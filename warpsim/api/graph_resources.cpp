// What graphs hold on to: user objects, and memory for their allocations.
#include "api/graph_handles.h"
#include "runtime/allocation.h"
#include "runtime/graphs/user_objects.h"

using namespace warpsim::api;

namespace {

Footprint& footprint_on(const Call& call, int device) {
  require_pools(call, device);
  return call.session.graphs().footprints[device];
}

uint64_t& high_mark(Footprint& footprint, cudaGraphMemAttributeType attribute) {
  require(attribute == cudaGraphMemAttrUsedMemHigh ||
          attribute == cudaGraphMemAttrReservedMemHigh);
  return attribute == cudaGraphMemAttrUsedMemHigh ? footprint.used_high
                                                  : footprint.reserved_high;
}

}  // namespace

extern "C" {

cudaError_t cudaUserObjectCreate(cudaUserObject_t* object, void* data,
                                 cudaHostFn_t destroy, unsigned count,
                                 unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    require(object && destroy && flags == cudaUserObjectNoDestructorSync);
    *object = pointer_to<CUuserObject_st>(
        create_user_object(
            call.session.graphs(), [=] { destroy(data); }, count)
            .number);
  });
}

cudaError_t cudaUserObjectRetain(cudaUserObject_t object, unsigned count) {
  return enter(HERE, [&](const Call& call) {
    Graphs& graphs = call.session.graphs();
    retain_user_object(graphs, graphs.program_references, object, count);
  });
}

cudaError_t cudaUserObjectRelease(cudaUserObject_t object, unsigned count) {
  return enter(HERE, [&](const Call& call) {
    release_user_object(call.session.graphs().program_references, object,
                        count);
  });
}

cudaError_t cudaGraphRetainUserObject(cudaGraph_t graph,
                                      cudaUserObject_t object, unsigned count,
                                      unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    require((flags & ~cudaGraphUserObjectMove) == 0);
    Graphs& graphs = call.session.graphs();
    retain_user_object(graphs, graph_at(call, graph).user_objects, object,
                       count);
    if (flags != 0)
      release_user_object(graphs.program_references, object, count);
  });
}

cudaError_t cudaGraphReleaseUserObject(cudaGraph_t graph,
                                       cudaUserObject_t object,
                                       unsigned count) {
  return enter(HERE, [&](const Call& call) {
    release_user_object(graph_at(call, graph).user_objects, object, count);
  });
}

cudaError_t cudaDeviceGraphMemTrim(int device) {
  return enter(HERE, [&](const Call& call) {
    footprint_on(call, device).trim([&](OperationId id) {
      return call.session.is_over(id);
    });
  });
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device,
                                           cudaGraphMemAttributeType attribute,
                                           void* value) {
  return enter(HERE, [&](const Call& call) {
    Footprint& footprint = footprint_on(call, device);
    const bool is_current = attribute == cudaGraphMemAttrUsedMemCurrent ||
                            attribute == cudaGraphMemAttrReservedMemCurrent;
    out(static_cast<uint64_t*>(value)) =
        is_current ? footprint.bytes() : high_mark(footprint, attribute);
  });
}

cudaError_t cudaDeviceSetGraphMemAttribute(int device,
                                           cudaGraphMemAttributeType attribute,
                                           void* value) {
  return enter(HERE, [&](const Call& call) {
    uint64_t& mark = high_mark(footprint_on(call, device), attribute);
    require(out(static_cast<uint64_t*>(value)) == 0);
    mark = 0;
  });
}

}  // extern "C"
