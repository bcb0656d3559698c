// Linked into each program that is compiled for gcov. The counts are written
// only if GCOV_PREFIX names a folder for them, and then however the process
// ends. The file `processes` there gains a + as each process starts, and a - as
// it leaves counts that are whole.
#include <fcntl.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <initializer_list>

extern "C" {
void __real___gcov_init(void* object);
void __gcov_dump();
}

namespace {

int ledger = -1;
pid_t counted_process = 0;

void note(char mark) {
  [[maybe_unused]] const auto written = write(ledger, &mark, 1);
}

void start() {
  counted_process = getpid();
  note('+');
}

[[gnu::destructor(101)]] void finish() {
  if (counted_process != getpid()) return;
  counted_process = 0;
  __gcov_dump();
  note('-');
}

void on_fatal_signal(int signal) {
  alarm(10);  // The crash may have left the allocator locked.
  __gcov_dump();
  std::raise(signal);
}

bool begin_counting() {
  const char* path = std::getenv("GCOV_PREFIX");
  if (path == nullptr) return false;
  const int folder = open(path, O_PATH | O_CLOEXEC);
  ledger = openat(folder, "processes",
                  O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0644);
  close(folder);
  start();
  pthread_atfork(nullptr, nullptr, start);
  struct sigaction ours{};
  ours.sa_handler = on_fatal_signal;
  ours.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal :
       {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGINT, SIGPIPE, SIGSEGV, SIGTERM}) {
    struct sigaction present{};
    sigaction(signal, nullptr, &present);
    if (present.sa_handler == SIG_DFL) sigaction(signal, &ours, nullptr);
  }
  return true;
}

}  // namespace

// Each object file calls this before its other constructors.
extern "C" void __wrap___gcov_init(void* object) {
  static const bool is_counting = begin_counting();
  if (is_counting) __real___gcov_init(object);
}

// Takes the C library's place: warpsim, for one, stops a program this way.
extern "C" void _exit(int status) {
  finish();
  for (;;) syscall(SYS_exit_group, status);
}
