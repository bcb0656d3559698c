#include "linux/workers.h"

#include <sched.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace warpsim::on_linux {
namespace {

constexpr long max_workers = 64;

unsigned usable_cores() {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  const char* chosen = std::getenv("WARPSIM_THREADS");
  const long count =
      chosen ? std::strtol(chosen, nullptr, 10) : CPU_COUNT(&cores);
  return std::clamp(count, 1L, max_workers);
}

}  // namespace

Workers::Workers() : count_(usable_cores()) {}

void Workers::run(const std::function<void(unsigned)>& work) {
  work_ = &work;
  unfinished_ = count_ - 1;
  if (round_++ == 0) {
    for (unsigned i = 1; i < count_; ++i) start_thread([this, i] { serve(i); });
  }
  round_.notify_all();
  work(0);
  while (const unsigned left = unfinished_) unfinished_.wait(left);
}

void Workers::serve(unsigned index) {
  for (unsigned served = 0;; ++served) {
    round_.wait(served);
    (*work_)(index);
    if (--unfinished_ == 0) unfinished_.notify_one();
  }
}

void start_thread(std::function<void()> body) {
  sigset_t blocked, before;
  sigfillset(&blocked);
  for (const int crash : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP}) {
    sigdelset(&blocked, crash);
  }
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  std::thread(std::move(body)).detach();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace warpsim::on_linux
