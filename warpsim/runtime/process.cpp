#include "runtime/process.h"

#include <link.h>
#include <pthread.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <mutex>

#include "runtime/binary/inspect.h"
#include "runtime/session.h"

namespace warpsim {
namespace {

bool forked = false;
std::array<struct sigaction, NSIG> displaced_handlers{};

// The process is dying, so the risk in calling the allocator is worth taking:
// what the checks know often explains the crash.
void on_crash(int signal, siginfo_t* details, void* /*context*/) {
  if (signal == SIGSEGV &&
      Memory::is_device_address(address_of(details->si_addr))) {
    std::fprintf(stderr,
                 "warpsim: host code touched device memory at %p, which "
                 "crashes beside a real GPU too.\nwarpsim: Copy the data with "
                 "cudaMemcpy, or allocate it with cudaMallocManaged.\n",
                 details->si_addr);
  }
  if (!forked && process_lock().try_lock()) Session::get().finish();
  sigaction(signal, &displaced_handlers[signal], nullptr);
  std::raise(signal);
}

// The command inspects only the program that it starts. This catches that
// program's libraries and its children.
[[gnu::constructor]] void on_load() {
  std::error_code ignored;
  std::vector<std::string> files = {
      std::filesystem::read_symlink("/proc/self/exe", ignored)};
  dl_iterate_phdr(
      [](dl_phdr_info* object, size_t, void* list) {
        static_cast<decltype(files)*>(list)->emplace_back(object->dlpi_name);
        return 0;
      },
      &files);
  try {
    for (const std::string& file : files) require_simulable(file);
  } catch (const std::exception& error) {
    Session::stop(error.what());
  }
}

// A CUDA program that made no call still owes its reports, unless a child
// process has written them.
bool owes_empty_reports() {
  if (registry().binaries.empty()) return false;
  const Settings settings = Settings::from_environment().value_or(Settings());
  std::error_code ignored;
  return std::filesystem::file_size(settings.check_json, ignored) == 0 ||
         std::filesystem::file_size(settings.trace, ignored) == 0;
}

// Runs after the program's own destructors.
[[gnu::destructor]] void on_unload() {
  if (forked || FairLock::would_deadlock()) return;
  const std::lock_guard guard(process_lock());
  try {
    if (!Session::if_started() && !owes_empty_reports()) return;
    if (!Queue::is_in_host_function()) Session::get().drain();
    Session::get().finish();
  } catch (const std::exception& error) {
    Session::stop(error.what());
  }
}

}  // namespace

void guard_process() {
  pthread_atfork(nullptr, nullptr, [] { forked = true; });
  struct sigaction ours{};
  ours.sa_sigaction = on_crash;
  ours.sa_flags = static_cast<int>(SA_SIGINFO | SA_RESETHAND);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT}) {
    struct sigaction& present = displaced_handlers[signal];
    sigaction(signal, nullptr, &present);
    // A handler that runs only once is another's last words: it follows ours.
    if (present.sa_handler == SIG_DFL ||
        (present.sa_flags & SA_RESETHAND) != 0) {
      sigaction(signal, &ours, nullptr);
    }
  }
}

bool is_forked_child() { return forked; }

}  // namespace warpsim

// The library is linked with --wrap=__cxa_atexit. Its static objects are never
// destroyed, because its threads, and on_unload(), outlive the exit handlers.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" int __wrap___cxa_atexit(void (*)(void*), void*, void*) { return 0; }
