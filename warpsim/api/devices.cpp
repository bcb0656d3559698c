// Choosing, setting up and waiting for devices, and access between them.
#include "api/entry.h"
#include "runtime/graphs/capture.h"

using namespace warpsim::api;

namespace {

static_assert(cudaLimitStackSize == static_cast<int>(Limit::stack_size) &&
              cudaLimitPersistingL2CacheSize ==
                  static_cast<int>(Limit::l2_persisting));

void set_flags(Device& device, unsigned flags) {
  require((flags & ~cudaDeviceMask) == 0);
  device.flags = flags;
}

// Devices reach each other's memory wherever they share an address space.
bool can_reach(const Call& call, int device, int peer) {
  call.session.require_device(device);
  call.session.require_device(peer);
  return device != peer && call.profile()[cudaDevAttrUnifiedAddressing] != 0;
}

}  // namespace

extern "C" {

cudaError_t cudaGetDeviceCount(int* count) {
  if (count) *count = 0;  // In case none is visible.
  return enter(HERE, [&](const Call& call) {
    out(count) = call.session.options().device_count;
  });
}

cudaError_t cudaGetDevice(int* device) {
  return enter(HERE, [&](const Call&) { out(device) = this_thread().device; });
}

cudaError_t cudaSetDevice(int device) {
  return enter(HERE, [&](const Call& call) {
    call.session.require_device(device);
    this_thread().device = device;
  });
}

// All devices are alike, so the first is as good as any.
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted) {
  return enter(HERE, [&](const Call&) {
    require(wanted != nullptr);
    out(device) = 0;
  });
}

cudaError_t cudaSetValidDevices(int* devices, int count) {
  return enter(HERE, [&](const Call& call) {
    require(count == 0 || (count > 0 && devices));
    for (int i = 0; i < count; ++i) call.session.require_device(devices[i]);
    if (count > 0) this_thread().device = devices[0];
  });
}

cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    Device& chosen = call.session.device(device);
    if (flags & cudaInitDeviceFlagsAreValid) set_flags(chosen, device_flags);
  });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return enter(HERE,
               [&](const Call& call) { set_flags(call.device(), flags); });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return enter(HERE, [&](const Call& call) {
    out(flags) = call.device().flags | cudaDeviceMapHost;
  });
}

cudaError_t cudaDeviceSynchronize() {
  return enter(HERE, [&](const Call& call) {
    require_no_capture_on_device(call);
    call.wait_for_device(this_thread().device);
  });
}

cudaError_t cudaDeviceReset() {
  return enter(HERE, [&](const Call& call) {
    call.session.reset_device(this_thread().device, call.origin);
  });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return enter(HERE, [&](const Call& call) {
    out(value) = call.device().limit(static_cast<Limit>(limit));
  });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return enter(HERE, [&](const Call& call) {
    require_safe_beside_captures(call);
    call.wait_for_device(this_thread().device);
    call.device().set_limit(static_cast<Limit>(limit), value);
  });
}

// Caches and banks are not modelled, so these settings change nothing.
cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* config) {
  return enter(HERE, [&](const Call& call) {
    out(config) = static_cast<cudaFuncCache>(call.device().cache_config);
  });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config) {
  return enter(HERE, [&](const Call& call) {
    require(config <= cudaFuncCachePreferEqual);
    call.device().cache_config = config;
  });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* config) {
  return enter(
      HERE, [&](const Call&) { out(config) = cudaSharedMemBankSizeFourByte; });
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config) {
  return enter(HERE, [&](const Call&) {
    require(config <= cudaSharedMemBankSizeEightByte);
  });
}

cudaError_t cudaCtxResetPersistingL2Cache() {
  return enter(HERE, [&](const Call& call) { call.device(); });
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return enter(HERE, [&](const Call& call) {
    out(can) = can_reach(call, device, peer);
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
  return enter(HERE, [&](const Call& call) {
    const int device = call.device().index();
    require(can_reach(call, device, peer), cudaErrorPeerAccessUnsupported);
    require(flags == 0);
    require(!call.memory().reaches_peer(device, peer),
            cudaErrorPeerAccessAlreadyEnabled);
    call.memory().set_reaches_peer(device, peer, true);
  });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return enter(HERE, [&](const Call& call) {
    const int device = call.device().index();
    call.session.require_device(peer);
    require(call.memory().reaches_peer(device, peer),
            cudaErrorPeerAccessNotEnabled);
    call.wait_for_device(device);
    call.memory().set_reaches_peer(device, peer, false);
  });
}

cudaError_t cudaDeviceGetP2PAttribute(int* value, cudaDeviceP2PAttr attribute,
                                      int device, int peer) {
  return enter(HERE, [&](const Call& call) {
    const bool reaches = can_reach(call, device, peer);
    require(device != peer, cudaErrorInvalidDevice);
    out(value) = reaches && (attribute == cudaDevP2PAttrAccessSupported ||
                             attribute == cudaDevP2PAttrNativeAtomicSupported);
  });
}

}  // extern "C"
