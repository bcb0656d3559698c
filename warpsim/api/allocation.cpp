// Device, pitched, pinned, registered and managed memory.
#include "runtime/allocation.h"

#include "api/entry.h"

using namespace warpsim::api;

namespace {

void allocate_here(const Call& call, void** result, MemoryKind kind,
                   size_t size) {
  call.device();
  out(result) = nullptr;
  *result = pointer_to(allocate(call, kind, size));
}

size_t allocate_pitched(const Call& call, void** result, Extent extent) {
  call.device();
  out(result) = nullptr;
  const Layout rows = allocate_rows(call, extent);
  *result = pointer_to(rows.address);
  return rows.pitch;
}

void allocate_pinned(const Call& call, void** result, size_t size,
                     unsigned flags) {
  constexpr unsigned known =
      cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined;
  require((flags & ~known) == 0);
  allocate_here(call, result, MemoryKind::pinned, size);
  if (*result) {
    call.memory().find(address_of(*result))->flags =
        flags | cudaHostAllocMapped;
  }
}

const Allocation& host_visible(const Call& call, const void* pointer) {
  const Allocation* found = call.memory().find(address_of(pointer));
  require(found && found->info.host_accessible);
  return *found;
}

}  // namespace

extern "C" {

cudaError_t cudaMalloc(void** result, size_t size) {
  return enter(HERE, [&](const Call& call) {
    allocate_here(call, result, MemoryKind::device, size);
  });
}

cudaError_t cudaMallocPitch(void** result, size_t* pitch, size_t width,
                            size_t height) {
  return enter(HERE, [&](const Call& call) {
    require(pitch != nullptr);
    *pitch = allocate_pitched(call, result, {width, height, 1});
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* result, cudaExtent extent) {
  return enter(HERE, [&](const Call& call) {
    out(result) = {nullptr, 0, extent.width, extent.height};
    result->pitch = allocate_pitched(
        call, &result->ptr, {extent.width, extent.height, extent.depth});
  });
}

cudaError_t cudaMallocManaged(void** result, size_t size, unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    require(call.profile()[cudaDevAttrManagedMemory], cudaErrorNotSupported);
    require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost);
    allocate_here(call, result, MemoryKind::managed, size);
  });
}

cudaError_t cudaFree(void* pointer) {
  return enter(HERE, [&](const Call& call) {
    release(call, address_of(pointer),
            {MemoryKind::device, MemoryKind::managed});
  });
}

cudaError_t cudaMallocHost(void** result, size_t size) {
  return enter(
      HERE, [&](const Call& call) { allocate_pinned(call, result, size, 0); });
}

cudaError_t cudaHostAlloc(void** result, size_t size, unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    allocate_pinned(call, result, size, flags);
  });
}

cudaError_t cudaFreeHost(void* pointer) {
  return enter(HERE, [&](const Call& call) {
    release(call, address_of(pointer), {MemoryKind::pinned});
  });
}

cudaError_t cudaHostRegister(void* pointer, size_t size, unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    constexpr unsigned known =
        cudaHostRegisterPortable | cudaHostRegisterMapped |
        cudaHostRegisterIoMemory | cudaHostRegisterReadOnly;
    call.device();
    require((flags & ~known) == 0);
    register_host(call, address_of(pointer), size,
                  flags & cudaHostRegisterReadOnly)
        .flags = flags | cudaHostRegisterMapped;
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return enter(HERE, [&](const Call& call) {
    require(call.memory().find(address_of(pointer)) != nullptr,
            cudaErrorHostMemoryNotRegistered);
    release(call, address_of(pointer), {MemoryKind::registered});
  });
}

cudaError_t cudaHostGetDevicePointer(void** result, void* pointer,
                                     unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    require(flags == 0);
    host_visible(call, pointer);
    out(result) = pointer;
  });
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* pointer) {
  return enter(HERE, [&](const Call& call) {
    out(flags) = host_visible(call, pointer).flags;
  });
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  return enter(HERE, [&](const Call& call) {
    const int device = call.device().index();
    if (free) *free = call.memory().free_bytes(device);
    if (total) *total = call.profile().rules.total_global_memory;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* result,
                                     const void* pointer) {
  return enter(HERE, [&](const Call& call) {
    out(result) = {};
    const Allocation* found = call.memory().find(address_of(pointer));
    result->device = found ? found->info.device : cudaInvalidDeviceId;
    if (!found || found->info.host_accessible) {
      result->hostPointer = const_cast<void*>(pointer);
    }
    if (!found) return;
    result->devicePointer = const_cast<void*>(pointer);
    result->type = found->is_host_memory()       ? cudaMemoryTypeHost
                   : found->info.host_accessible ? cudaMemoryTypeManaged
                                                 : cudaMemoryTypeDevice;
  });
}

}  // extern "C"
