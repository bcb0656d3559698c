// Linked into every program: what happens around main(), and how a program
// ends.
#include <cuda_runtime_api.h>
#include <cxxabi.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <typeinfo>

#include "warpsim.h"

namespace {

[[noreturn]] void report_uncaught() {
  if (const std::type_info* type = abi::__cxa_current_exception_type()) {
    std::fprintf(stderr,
                 "terminate called after throwing an instance of '%s'\n",
                 abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr));
    try {
      throw;
    } catch (const std::exception& error) {
      std::fprintf(stderr, "  what():  %s\n", error.what());
    } catch (...) {
    }
  }
  std::abort();
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {

int __real___main_void();

int __wrap___main_void() {
  warpsim_before_main([] { std::fflush(stdout); }, &warpsim_watched);
  try {
    const int status = __real___main_void();
    page_main_returned(status);
    return status;
  } catch (...) {
    report_uncaught();
  }
}

void __wrap_abort() { warpsim_crash(SIGABRT, ""); }

// clang makes this call for <<<>>>, where nvcc makes the other.
cudaError_t __cudaLaunchKernel(const void*, dim3, dim3, void**, size_t,
                               cudaStream_t);
cudaError_t cudaLaunchKernel(const void* stub, dim3 grid, dim3 block,
                             void** arguments, size_t shared_bytes,
                             cudaStream_t stream) {
  return __cudaLaunchKernel(stub, grid, block, arguments, shared_bytes, stream);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)
