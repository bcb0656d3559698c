// Stream-ordered allocation.
#include "api/entry.h"
#include "runtime/allocation.h"

using namespace warpsim::api;

namespace {

cudaMemPool_t handle_of(Pool& pool) {
  return reinterpret_cast<cudaMemPool_t>(&pool);
}

Pool& pool_at(const Call& call, cudaMemPool_t handle) {
  return call.memory().pool(reinterpret_cast<Pool*>(handle));
}

void allocate_from(const Call& call, void** result, size_t size, Pool& pool,
                   Stream& stream) {
  require_pools(call, pool.device);
  out(result) = nullptr;
  *result = pointer_to(allocate_in_order(call, size, pool, stream));
}

// Null for the three policies on reuse, which are ints.
uint64_t* figure(Pool& pool, cudaMemPoolAttr attribute) {
  switch (attribute) {
    case cudaMemPoolReuseFollowEventDependencies:
    case cudaMemPoolReuseAllowOpportunistic:
    case cudaMemPoolReuseAllowInternalDependencies:
      return nullptr;
    case cudaMemPoolAttrReleaseThreshold:
      return &pool.release_threshold;
    case cudaMemPoolAttrReservedMemCurrent:
      return &pool.reserved;
    case cudaMemPoolAttrReservedMemHigh:
      return &pool.reserved_high;
    case cudaMemPoolAttrUsedMemCurrent:
      return &pool.used;
    case cudaMemPoolAttrUsedMemHigh:
      return &pool.used_high;
    default:
      throw ApiError{Error::InvalidValue};
  }
}

int device_at(const Call& call, const cudaMemLocation& location) {
  require(location.type != cudaMemLocationTypeInvalid);
  if (location.type != cudaMemLocationTypeDevice) {
    call.refuse("a pool that involves the host");
  }
  require_pools(call, location.id);
  return location.id;
}

}  // namespace

extern "C" {

cudaError_t cudaMallocAsync(void** result, size_t size, cudaStream_t handle) {
  return enter(HERE, [&](const Call& call) {
    Stream& stream = call.stream(handle);
    Pool& pool = *call.session.device(stream.device).pool;
    allocate_from(call, result, size, pool, stream);
  });
}

cudaError_t cudaMallocFromPoolAsync(void** result, size_t size,
                                    cudaMemPool_t pool, cudaStream_t stream) {
  return enter(HERE, [&](const Call& call) {
    allocate_from(call, result, size, pool_at(call, pool), call.stream(stream));
  });
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t handle) {
  return enter(HERE, [&](const Call& call) {
    release_in_order(call, address_of(pointer), call.stream(handle));
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return enter(HERE, [&](const Call& call) {
    require_pools(call, device);
    out(pool) = handle_of(call.memory().default_pool(device));
  });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return enter(HERE, [&](const Call& call) {
    require_pools(call, device);
    out(pool) = handle_of(*call.session.device(device).pool);
  });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t handle) {
  return enter(HERE, [&](const Call& call) {
    require_pools(call, device);
    Pool& pool = pool_at(call, handle);
    require(pool.device == device);
    call.session.device(device).pool = &pool;
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* result,
                              const cudaMemPoolProps* properties) {
  return enter(HERE, [&](const Call& call) {
    require(result && properties &&
            properties->allocType != cudaMemAllocationTypeInvalid);
    if (properties->allocType != cudaMemAllocationTypePinned) {
      call.refuse("a pool of managed memory");
    }
    Pool& pool =
        call.memory().create_pool(device_at(call, properties->location));
    pool.max_size = properties->maxSize;
    *result = handle_of(pool);
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t handle) {
  return enter(HERE, [&](const Call& call) {
    Pool& pool = pool_at(call, handle);
    Pool& default_pool = call.memory().default_pool(pool.device);
    require(&pool != &default_pool);
    pool.destroyed = true;
    Pool*& current = call.session.device(pool.device).pool;
    if (current == &pool) current = &default_pool;
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keep) {
  return enter(HERE,
               [&](const Call& call) { pool_at(call, pool).trim_to(keep); });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t handle,
                                    cudaMemPoolAttr attribute, void* value) {
  return enter(HERE, [&](const Call& call) {
    Pool& pool = pool_at(call, handle);
    if (const uint64_t* found = figure(pool, attribute)) {
      out(static_cast<uint64_t*>(value)) = *found;
    } else {
      out(static_cast<int*>(value)) =
          pool.reuse_policies.try_emplace(attribute, 1).first->second;
    }
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t handle,
                                    cudaMemPoolAttr attribute, void* value) {
  return enter(HERE, [&](const Call& call) {
    Pool& pool = pool_at(call, handle);
    uint64_t* target = figure(pool, attribute);
    if (!target) {
      pool.reuse_policies[attribute] = out(static_cast<int*>(value));
      return;
    }
    const uint64_t wanted = out(static_cast<uint64_t*>(value));
    // A high-water mark can only be cleared, and a current figure only read.
    const bool is_mark =
        target == &pool.used_high || target == &pool.reserved_high;
    require(target == &pool.release_threshold || (is_mark && wanted == 0));
    *target = wanted;
  });
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t handle,
                                 const cudaMemAccessDesc* list, size_t count) {
  return enter(HERE, [&](const Call& call) {
    Pool& pool = pool_at(call, handle);
    require(list || count == 0);
    for (size_t i = 0; i < count; ++i) {
      pool.peers[device_at(call, list[i].location)] =
          list[i].flags != cudaMemAccessFlagsProtNone;
    }
    call.memory().remap_all();
  });
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags* flags,
                                 cudaMemPool_t handle,
                                 cudaMemLocation* location) {
  return enter(HERE, [&](const Call& call) {
    const Pool& pool = pool_at(call, handle);
    const int device = device_at(call, out(location));
    out(flags) = device == pool.device || pool.peers[device]
                     ? cudaMemAccessFlagsProtReadWrite
                     : cudaMemAccessFlagsProtNone;
  });
}

}  // extern "C"
