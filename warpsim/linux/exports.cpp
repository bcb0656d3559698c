// Every symbol of NVIDIA's library, from a list that the build reads out of it.
// Each is defined weakly here to end the run by name; an implementation
// elsewhere takes its place. CUDA's headers must not be included.
#include "linux/exports.h"

#include <mutex>

#include "api/unsupported.h"
#include "linux/endings.h"
#include "linux/process.h"

thread_local constinit bool warpsim_per_thread_call = false;

[[noreturn]] static void stop_unsupported(std::string_view entry_point) {
  const std::lock_guard guard(warpsim::on_linux::process_lock());
  warpsim::on_linux::stop_process(warpsim::api::why_unsupported(entry_point));
}

#define ENTRY_POINT(name) \
  extern "C" [[gnu::weak]] void name() { stop_unsupported(#name); }

// A jump leaves the arguments and the return address alone, whatever they are.
#define PER_THREAD_TWIN(twin, name)                           \
  extern "C" [[gnu::naked]] void twin() {                     \
    asm("movq warpsim_per_thread_call@gottpoff(%rip), %r11\n" \
        "movb $1, %fs:(%r11)\n"                               \
        "jmp " #name "@PLT");                                 \
  }

// NOLINTBEGIN(bugprone-reserved-identifier)
#include "entry_points.inc"
// NOLINTEND(bugprone-reserved-identifier)
