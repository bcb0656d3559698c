#include "linux/endings.h"

#include <link.h>
#include <pthread.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <mutex>

#include "api/addresses.h"
#include "linux/binary/inspect.h"
#include "linux/process.h"
#include "runtime/messages.h"

namespace warpsim::on_linux {
namespace {

bool forked = false;
int exit_status = 0;
std::array<struct sigaction, NSIG> displaced_handlers{};

// The process is dying, so the risk in calling the allocator is worth taking:
// what the checks know often explains the crash.
void on_crash(int signal, siginfo_t* details, void* /*context*/) {
  if (signal == SIGSEGV &&
      Memory::is_device_address(api::address_of(details->si_addr))) {
    std::fprintf(stderr,
                 "warpsim: host code touched device memory at %p, which "
                 "crashes beside a real GPU too.\nwarpsim: Copy the data with "
                 "cudaMemcpy, or allocate it with cudaMallocManaged.\n",
                 details->si_addr);
  }
  if (!forked && process_lock().try_lock()) Process::get().finish(128 + signal);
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
    stop_process(error.what());
  }
}

// A CUDA program that made no call still owes its reports, unless a child
// process has written them.
bool owes_empty_reports() {
  if (registry().binaries.empty()) return false;
  const Settings settings = settings_from_environment().value_or(Settings());
  std::error_code ignored;
  return settings.has_limits() ||
         std::filesystem::file_size(settings.check_json, ignored) == 0 ||
         std::filesystem::file_size(settings.trace, ignored) == 0 ||
         std::filesystem::file_size(settings.profile_json, ignored) == 0;
}

// Runs after the program's own destructors.
[[gnu::destructor]] void on_unload() {
  if (forked || FairLock::would_deadlock()) return;
  const std::lock_guard guard(process_lock());
  try {
    if (!Process::if_started() && !owes_empty_reports()) return;
    if (!Process::is_in_host_function()) Process::get().drain();
    Process::get().finish(exit_status);
  } catch (const std::exception& error) {
    stop_process(error.what());
  }
}

}  // namespace

void watch_exit_status() {
  on_exit([](int status, void*) { exit_status = status; }, nullptr);
}

void guard_process() {
  pthread_atfork(nullptr, nullptr, [] {
    forked = true;
    PageWatch::forget();
  });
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

void stop_process(const std::string& why) {
  Process* process = Process::if_started();
  if (process) process->session().flush_printf();
  std::fflush(stdout);
  LinuxWorld world;
  say(world, why);
  if (const auto settings = settings_from_environment()) {
    Journal::note_status(settings->journal, exit_cannot_go_on);
  }
  if (process) process->finish(exit_cannot_go_on);
  _exit(exit_cannot_go_on);
}

bool is_forked_child() { return forked; }

}  // namespace warpsim::on_linux

// The library is linked with --wrap=__cxa_atexit. Its static objects are never
// destroyed, because its threads, and on_unload(), outlive the exit handlers.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" int __wrap___cxa_atexit(void (*)(void*), void*, void*) { return 0; }
