// The calls that nvcc's generated code makes before main().
#include <mutex>

#include "api/entry.h"
#include "linux/embedded_binary.h"
#include "linux/endings.h"
#include "linux/process.h"

using namespace warpsim::api;
using namespace warpsim::on_linux;

namespace {

struct ManagedVariable {
  Entity entity;
  void** host_pointer = nullptr;  // Host code reaches the variable through it.
};

std::vector<ManagedVariable>& managed_variables() {
  static std::vector<ManagedVariable> all;
  return all;
}

Binary& binary_of(void** handle) { return *reinterpret_cast<Binary*>(handle); }

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {

void** __cudaRegisterFatBinary(void* wrapper) {
  const std::lock_guard guard(process_lock());
  watch_exit_status();
  return reinterpret_cast<void**>(
      registry().binaries.emplace_back(new EmbeddedBinary(wrapper)).get());
}

void __cudaRegisterFatBinaryEnd(void** /*handle*/) {}

// Its kernels stay usable, for destructors that run later still.
void __cudaUnregisterFatBinary(void** handle) {
  binary_of(handle).is_unregistered = true;
}

void __cudaRegisterFunction(void** handle, const char* stub, char*,
                            const char* name, int, uint3*, uint3*, dim3*, dim3*,
                            int*) {
  const std::lock_guard guard(process_lock());
  registry().add(registry().kernels, address_of(stub), binary_of(handle), name);
}

void __cudaRegisterVar(void** handle, char* shadow, char*, const char* name,
                       int, size_t, int, int) {
  const std::lock_guard guard(process_lock());
  registry().add(registry().variables, address_of(shadow), binary_of(handle),
                 name);
}

void __cudaRegisterManagedVar(void** handle, void** host_pointer, char*,
                              const char* name, int, size_t, int, int) {
  const std::lock_guard guard(process_lock());
  managed_variables().push_back({{&binary_of(handle), name}, host_pointer});
}

// Called before host code first touches a __managed__ variable.
char __cudaInitModule(void** handle) {
  const std::lock_guard guard(process_lock());
  try {
    Device& device = Process::get().session().device(this_thread().device);
    for (const auto& [entity, host_pointer] : managed_variables()) {
      if (entity.binary != &binary_of(handle)) continue;
      const Symbol* symbol = device.variable(entity);
      if (!symbol) continue;
      *host_pointer = pointer_to(symbol->address);
      registry().add(registry().variables, symbol->address, *entity.binary,
                     entity.name.c_str());
    }
  } catch (const std::exception& error) {
    stop_process(error.what());
  }
  return 1;
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)
