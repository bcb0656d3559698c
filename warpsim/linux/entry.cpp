#include "api/entry.h"

#include <atomic>
#include <mutex>
#include <utility>

#include "linux/endings.h"
#include "linux/exports.h"
#include "linux/process.h"

namespace warpsim::api {

using namespace on_linux;

ThreadState& this_thread() {
  static std::atomic<uint64_t> count = 0;
  thread_local ThreadState state{++count};
  return state;
}

cudaError_t enter(HostCall origin,
                  const std::function<void(const Call&)>& body) {
  const bool per_thread = std::exchange(warpsim_per_thread_call, false);
  const auto fail = [](auto code) {
    if (static_cast<Error>(code) != Error::NotReady)
      this_thread().last_error = static_cast<Error>(code);
    return static_cast<cudaError_t>(code);
  };
  if (is_forked_child()) return fail(cudaErrorInitializationError);
  if (Process::is_in_host_function() || FairLock::would_deadlock())
    return fail(cudaErrorNotPermitted);

  const std::lock_guard guard(process_lock());
  try {
    Process& process = Process::get();
    const Process::Visit visit(process);
    require(!process.visible_devices().empty(), Error::NoDevice);
    body({process.session(), this_thread(), origin, per_thread});
    return cudaSuccess;
  } catch (const ApiError& error) {
    return fail(error.code);
  } catch (const std::exception& error) {
    stop_process(error.what());
  }
}

void note_error_read() {
  if (is_forked_child() || FairLock::would_deadlock()) return;
  const std::lock_guard guard(process_lock());
  if (Process* process = Process::if_started())
    process->session().observer().on_error_read();
}

int physical_device(int device) {
  return Process::get().visible_devices()[device];
}

}  // namespace warpsim::api
