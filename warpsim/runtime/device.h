// One GPU's context: its machine, the code loaded on it, and its settings.
// cudaDeviceReset replaces the whole object.
#pragma once

#include <driver_types.h>

#include <map>
#include <memory>
#include <optional>
#include <set>

#include "devices/profile.h"
#include "machine/machine.h"
#include "runtime/memory.h"
#include "runtime/printf_buffer.h"
#include "runtime/registry.h"
#include "runtime/workers.h"

namespace warpsim {

// What cudaFuncSetAttribute sets. It outlives cudaDeviceReset.
struct KernelSettings {
  int64_t max_dynamic_shared = 0;
  int carveout = cudaSharedmemCarveoutDefault;
};

// What all devices share.
struct Platform {
  const Settings& settings;
  const Profile& profile;
  Memory& memory;
  Workers& workers;
  Observer& observer;
  bool is_observed = false;
  std::map<std::pair<const Binary*, std::string>, uint64_t> managed_variables;
  std::map<std::pair<const Entity*, int>, KernelSettings> kernel_settings;
};

// A kernel as one device knows it.
struct LoadedKernel {
  const Entity* entity = nullptr;
  const Module* module = nullptr;
  const Kernel* code = nullptr;
  KernelSettings* settings = nullptr;
  bool was_launched = false;
  // Whether the program can see where and when its blocks run.
  bool observes_placement = false;
  // A generous estimate, which spares most launches a run of ptxas.
  uint32_t registers_at_most = 0;
  std::optional<Resources> resources;

  // By __launch_bounds__; 0 if it has none.
  uint64_t thread_bound() const;
};

class Device final : public Host {
 public:
  Device(int index, Platform& platform);

  int index() const { return index_; }
  Machine& machine() { return machine_; }
  PrintfBuffer& printf_buffer() { return printf_buffer_; }

  LoadedKernel& kernel(const Entity& entity);
  // The first call for a kernel may run ptxas.
  const Resources& resources(LoadedKernel& kernel);
  // Null if the compiler dropped it.
  const Symbol* variable(const Entity& entity);

  size_t limit(cudaLimit limit) const;
  void set_limit(cudaLimit limit, size_t value);
  // The sizes of the heap and of the printf buffer are fixed once in use.
  void note_launch(const LoadedKernel& kernel);

  cudaError_t sticky_error = cudaSuccess;
  unsigned flags = cudaDeviceMapHost;
  cudaFuncCache cache_config = cudaFuncCachePreferNone;
  Pool* pool = nullptr;

 private:
  const std::vector<Module*>& modules(const Entity& entity);
  Region allocate(const MemoryRequest& request) override;
  void print(const Site& site, const PrintfCall& call) override;
  void reached(const SourcePlace& place) override;
  unsigned worker_count() const override;
  void run_workers(const std::function<void(unsigned)>& work) override;

  int index_;
  Platform& platform_;
  Machine machine_;
  PrintfBuffer printf_buffer_;
  std::map<const Binary*, std::vector<Module*>> modules_;
  std::map<const Entity*, LoadedKernel> kernels_;
  std::map<cudaLimit, size_t> limits_;
  std::set<std::pair<std::string_view, uint32_t>> lines_reached_;
  const Binary* loading_ = nullptr;
  std::vector<std::vector<std::byte>> discarded_initialisers_;
  bool heap_in_use_ = false, printf_in_use_ = false;
};

}  // namespace warpsim
