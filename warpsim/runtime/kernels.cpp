#include "runtime/kernels.h"

#include <algorithm>
#include <utility>

namespace warpsim::runtime {

LoadedKernel& kernel_on(const Call& call, Device& device, uint64_t stub) {
  require(stub != 0, Error::InvalidDeviceFunction);
  const Registry::Entities& kernels = call.session.registry().kernels;
  const auto found = kernels.find(stub);
  require(found != kernels.end(), Error::InvalidResourceHandle);
  return device.kernel(*found->second);
}

LoadedKernel& kernel_at(const Call& call, uint64_t stub) {
  return kernel_on(call, call.device(), stub);
}

BlockNeeds needs_of(const LoadedKernel& kernel, uint64_t threads,
                    uint64_t dynamic_shared_bytes) {
  BlockNeeds needs;
  needs.threads = static_cast<int64_t>(threads);
  needs.shared_bytes = static_cast<int64_t>(kernel.code->static_shared_bytes +
                                            dynamic_shared_bytes);
  needs.parameter_bytes = kernel.code->parameter_bytes;
  needs.carveout = kernel.settings->carveout;
  return needs;
}

int occupancy(const Call& call, LoadedKernel& kernel, int threads,
              size_t dynamic_shared_bytes) {
  require(threads > 0);
  // As recorded, a lowered limit stops launches but does not count here.
  const int64_t most =
      std::max(kernel.settings->max_dynamic_shared,
               int64_t{call.profile()[attribute::MaxSharedMemoryPerBlock]} -
                   kernel.code->static_shared_bytes);
  if (std::cmp_greater(dynamic_shared_bytes, most)) return 0;
  BlockNeeds needs = needs_of(kernel, threads, dynamic_shared_bytes);
  needs.registers_per_thread = call.device().resources(kernel).registers;
  return blocks_per_sm(call.profile(), needs);
}

int max_threads(const Call& call, LoadedKernel& kernel) {
  int threads = call.profile()[attribute::MaxThreadsPerBlock];
  while (threads > 32 && occupancy(call, kernel, threads, 0) == 0)
    threads -= 32;
  const auto bound = static_cast<int>(kernel.thread_bound());
  return bound == 0 ? threads : std::min(threads, bound);
}

}  // namespace warpsim::runtime
