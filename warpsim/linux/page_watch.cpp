#include "linux/page_watch.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <utility>

#include "api/addresses.h"
#include "linux/file_calls.h"

namespace warpsim::on_linux {
namespace {

using checks::HostAccess;
using checks::Range;

constexpr std::uint64_t page = PageWatch::page;
constexpr int everything = PROT_READ | PROT_WRITE;
constexpr greg_t single_step_flag = 0x100, fault_was_write = 2;

// An access costs two signals while the program is stepped through it, so only
// so many are. After that a page shows its first load and its first store.
constexpr int steps_at_start = 8192, steps_for_each_watch = 16;

// It is shared with signal handlers, and so has a fixed size and a spin lock.
struct State {
  std::atomic_flag is_busy;
  std::array<Range, checks::most_watched_ranges> ranges;
  std::size_t range_count = 0;
  bool has_open_pages = false;
  std::array<HostAccess, 4096> accesses;
  std::size_t access_count = 0;
  int steps_left = steps_at_start;
  unsigned changes = 0;
  bool is_installed = false;
  struct sigaction earlier_fault_action{}, earlier_step_action{};

  std::span<Range> watched() { return {ranges.data(), range_count}; }
  bool watches(std::uint64_t address) {
    return std::ranges::any_of(
        watched(), [=](Range range) { return range.holds(address); });
  }
};
constinit State state;

// What one thread has opened for the instruction that it is stepping through.
struct Step {
  std::array<std::uint64_t, 4> pages;
  std::size_t count;
  unsigned retried_at;  // State::changes
};
[[gnu::tls_model("initial-exec")]] thread_local constinit Step step{};
[[gnu::tls_model("initial-exec")]] thread_local constinit bool holds_lock =
    false;

// A handler of the program's may interrupt the holder, and then goes without.
class Guard {
 public:
  Guard() : is_outermost_(!std::exchange(holds_lock, true)) {
    while (is_outermost_ && state.is_busy.test_and_set()) {
    }
  }
  ~Guard() {
    if (!is_outermost_) return;
    state.is_busy.clear();
    holds_lock = false;
  }

 private:
  bool is_outermost_;
};

bool allow(Range range, int rights) {
  return mprotect(api::pointer_to(range.begin), range.end - range.begin,
                  rights) == 0;
}

void open_all() {
  for (const Range range : state.watched()) allow(range, everything);
  state.range_count = 0;
  ++state.changes;
}

void open(Range pages, int rights, const HostAccess& access) {
  const HostAccess* last = state.access_count == 0
                               ? nullptr
                               : &state.accesses[state.access_count - 1];
  if (state.access_count < state.accesses.size() &&
      (!last || *last != access)) {
    state.accesses[state.access_count++] = access;
  }
  if (!allow(pages, rights) || state.access_count == state.accesses.size())
    open_all();
}

// A loop faults at one instruction again and again, and is unwound only once.
HostAccess::Stack stack_at(std::uint64_t instruction) {
  // One byte on is within the instruction, as a return address is taken to be.
  HostAccess::Stack stack{api::pointer_to(instruction + 1)};
  if (state.access_count > 0) {
    const HostAccess::Stack& last =
        state.accesses[state.access_count - 1].stack;
    if (last.front() == stack.front()) return last;
  }
  std::array<void*, 24> all{};
  void** end = all.data() + backtrace(all.data(), all.size());
  void** at = std::find(all.data(), end, api::pointer_to(instruction));
  for (std::size_t i = 1; i < stack.size() && at + i < end; ++i)
    stack[i] = at[i];
  return stack;
}

// False if the fault is none of ours.
bool let_through(std::uint64_t address, greg_t* registers) {
  const Guard guard;
  // Another thread may have opened the page since.
  if (!state.watches(address))
    return std::exchange(step.retried_at, state.changes) != state.changes;
  const bool writes = (registers[REG_ERR] & fault_was_write) != 0;
  const bool steps = state.steps_left > 0 && step.count < step.pages.size();
  const std::uint64_t start = address / page * page;
  open({start, start + page}, writes ? everything : PROT_READ,
       {{address, address + 1}, writes, stack_at(registers[REG_RIP])});
  if (steps) {
    --state.steps_left;
    step.pages[step.count++] = start;
    registers[REG_EFL] |= single_step_flag;
  } else {
    state.has_open_pages = true;
  }
  return true;
}

void pass_on(const struct sigaction& earlier, int signal, siginfo_t* details,
             void* context) {
  if ((earlier.sa_flags & SA_SIGINFO) != 0)
    return earlier.sa_sigaction(signal, details, context);
  if (earlier.sa_handler != SIG_DFL && earlier.sa_handler != SIG_IGN)
    return earlier.sa_handler(signal);
  sigaction(signal, &earlier, nullptr);
  std::raise(signal);
}

void on_fault(int signal, siginfo_t* details, void* context) {
  greg_t* registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  if (details->si_code != SEGV_ACCERR ||
      !let_through(api::address_of(details->si_addr), registers)) {
    pass_on(state.earlier_fault_action, signal, details, context);
  }
}

void on_step(int signal, siginfo_t* details, void* context) {
  if (step.count == 0)
    return pass_on(state.earlier_step_action, signal, details, context);
  static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_EFL] &=
      ~single_step_flag;
  const Guard guard;
  for (; step.count > 0; --step.count) {
    const std::uint64_t start = step.pages[step.count - 1];
    if (state.watches(start)) allow({start, start + page}, PROT_NONE);
  }
}

// A system call is about to use these bytes.
void admit(unsigned long start, unsigned long size, bool writes,
           const void* caller) {
  const Guard guard;
  for (std::size_t i = 0; i < state.range_count; ++i) {
    const Range part{std::max(start, state.ranges[i].begin),
                     std::min(start + size, state.ranges[i].end)};
    if (part.begin >= part.end) continue;
    state.has_open_pages = true;
    // The call may use less than it was offered, but not less than one byte.
    open({part.begin / page * page, (part.end + page - 1) / page * page},
         everything, {{part.begin, part.begin + 1}, writes, {caller}});
  }
}

// The program may have put in handlers of its own, or blocked the signals.
bool handlers_are_ours() {
  struct sigaction fault{}, trap{};
  sigset_t blocked;
  sigaction(SIGSEGV, nullptr, &fault);
  sigaction(SIGTRAP, nullptr, &trap);
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  return fault.sa_sigaction == on_fault && trap.sa_sigaction == on_step &&
         !sigismember(&blocked, SIGSEGV) && !sigismember(&blocked, SIGTRAP);
}

}  // namespace

void PageWatch::install() {
  struct sigaction ours{};
  ours.sa_flags = SA_SIGINFO;
  ours.sa_sigaction = on_fault;
  sigaction(SIGSEGV, &ours, &state.earlier_fault_action);
  ours.sa_sigaction = on_step;
  sigaction(SIGTRAP, &ours, &state.earlier_step_action);
  if (void* hook = dlsym(RTLD_DEFAULT, "warpsim_before_file_call"))
    *static_cast<BeforeFileCall*>(hook) = admit;
  state.is_installed = true;
}

void PageWatch::watch(std::span<const Range> ranges) {
  if (!state.is_installed) return;
  std::vector<Range> pages;
  for (const Range range : ranges) {
    const Range whole = whole_pages(range);
    if (whole.begin < whole.end) pages.push_back(whole);
  }
  const Guard guard;
  if (!state.has_open_pages && std::ranges::equal(pages, state.watched()))
    return;
  open_all();
  state.has_open_pages = false;
  if (pages.empty() || !handlers_are_ours()) return;
  state.steps_left += steps_for_each_watch;
  for (const Range range : pages) {
    if (allow(range, PROT_NONE)) state.ranges[state.range_count++] = range;
  }
}

std::vector<HostAccess> PageWatch::take_accesses() {
  if (!state.is_installed) return {};
  const Guard guard;
  const auto* first = state.accesses.data();
  return {first, first + std::exchange(state.access_count, 0)};
}

void PageWatch::forget() {
  state.is_busy.clear();
  open_all();
  state.is_installed = false;
}

}  // namespace warpsim::on_linux
