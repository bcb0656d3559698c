// Hints about managed memory. It has one copy here, so none moves any data.
#include "api/entry.h"

using namespace warpsim::api;

namespace {

void require_managed(const Call& call, const void* pointer, size_t size) {
  const Allocation* found = call.memory().find(address_of(pointer));
  require(found && found->info.host_accessible && !found->is_host_memory() &&
          size > 0 && found->reach.holds(address_of(pointer), size));
}

bool exists(const Call& call, cudaMemLocation location) {
  return location.type != cudaMemLocationTypeDevice ||
         (location.id >= 0 &&
          location.id < call.session.options().device_count);
}

}  // namespace

extern "C" {

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size,
                                 cudaMemLocation location, unsigned flags,
                                 cudaStream_t stream) {
  return enter(HERE, [&](const Call& call) {
    require(exists(call, location) &&
                call.profile()[cudaDevAttrConcurrentManagedAccess],
            cudaErrorInvalidDevice);
    require(flags == 0 && location.type != cudaMemLocationTypeInvalid);
    require_managed(call, pointer, size);
    call.submit(call.stream(stream), {});
  });
}

cudaError_t cudaMemAdvise(const void* pointer, size_t size,
                          cudaMemoryAdvise advice, cudaMemLocation location) {
  return enter(HERE, [&](const Call& call) {
    call.device();
    require_managed(call, pointer, size);
    require(advice >= cudaMemAdviseSetReadMostly &&
            advice <= cudaMemAdviseUnsetAccessedBy);
    require(advice <= cudaMemAdviseUnsetReadMostly || exists(call, location));
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer,
                                     size_t size, unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    require_managed(call, pointer, size == 0 ? 1 : size);
    require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost ||
            flags == cudaMemAttachSingle);
    call.submit(call.stream(stream), {});
  });
}

}  // extern "C"
