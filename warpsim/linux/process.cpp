#include "linux/process.h"

#include <sys/mman.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <thread>
#include <utility>

#include "api/addresses.h"
#include "checks/checker.h"
#include "linux/endings.h"
#include "linux/visible_devices.h"
#include "runtime/messages.h"

namespace warpsim::on_linux {
namespace {

using namespace std::chrono_literals;

Process* process = nullptr;
thread_local bool in_host_function = false;

bool is_set(const char* variable, std::string_view value) {
  const char* setting = std::getenv(variable);
  return setting && setting == value;
}

Options options_here(const Settings& settings, int device_count) {
  Options options = options_for(settings);
  options.device_count = std::max(device_count, 1);
  options.launches_block = is_set("CUDA_LAUNCH_BLOCKING", "1");
  return options;
}

void write_file(const std::string& path, const std::string& text) {
  if (!(std::ofstream(path) << text).flush())
    throw std::runtime_error("cannot write " + path);
}

}  // namespace

FairLock& process_lock() {
  static FairLock lock;
  return lock;
}

Registry& registry() {
  static Registry all;
  return all;
}

Process::Process(Settings settings, const Profile& profile)
    : settings_(std::move(settings)),
      visible_devices_(devices_named(std::getenv("CUDA_VISIBLE_DEVICES"),
                                     settings_.device_count)),
      world_([architecture = profile.architecture()] {
        return registry().source_files(architecture);
      }),
      observers_(settings_, profile, world_),
      session_(
          options_here(settings_, static_cast<int>(visible_devices_.size())),
          profile, registry(), *this, observers_.all()) {
  if (visible_devices_.empty())
    say(world_, "CUDA_VISIBLE_DEVICES leaves the program no device");
}

Process& Process::get() {
  if (!process) {
    const Settings settings = settings_from_environment().value_or(Settings());
    process = new Process(settings, settings.load_profile());
    guard_process();
    if (settings.check && !is_set("WARPSIM_WATCH_HOST", "0"))
      PageWatch::install();
  }
  return *process;
}

Process* Process::if_started() { return process; }

bool Process::is_in_host_function() { return in_host_function; }

void Process::drain() {
  pass_on_host_accesses();
  session_.drain();
}

void Process::finish(int program_status) {
  if (std::exchange(is_finished_, true)) return;
  try {
    pass_on_host_accesses();
    session_.observer().on_program_end();
    // Where both go to one file, the program's output comes first. A thread
    // that holds the stream in a crash must not be waited for.
    if ((settings_.profile || settings_.has_limits()) &&
        ftrylockfile(stdout) == 0) {
      std::fflush(stdout);
      funlockfile(stdout);
    }
    if (const int status = observers_.finish(write_file, program_status))
      Journal::note_status(settings_.journal, status);
  } catch (const std::exception& error) {
    say(world_, error.what());
    Journal::note_status(settings_.journal, exit_cannot_go_on);
  }
}

void Process::print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

void Process::stop(const std::string& why) { stop_process(why); }

std::shared_ptr<std::byte> Process::map(uint64_t& address, uint64_t size) {
  constexpr uint64_t small = 4 << 20;
  void* start = mmap(api::pointer_to(address), size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) return nullptr;
  if (size <= small) madvise(start, size, MADV_NOHUGEPAGE);
  if (address != 0) address = api::address_of(start);
  return {static_cast<std::byte*>(start),
          [size](std::byte* pages) { munmap(pages, size); }};
}

std::byte* Process::host_bytes(uint64_t address) {
  return api::pointer_to<std::byte>(address);
}

// It gets a thread of its own, as it may wait for the program. Most return at
// once, and waiting for those keeps the order of a run the same each time.
void Process::call_host(const std::function<void()>& function,
                        const std::function<void()>& then) {
  host_function_runs_ = true;
  start_thread([this, function, then] {
    in_host_function = true;
    function();
    const std::lock_guard guard(process_lock());
    host_function_runs_ = false;
    then();
    host_function_returned_.notify_all();
  });
  host_function_returned_.wait_for(process_lock(), 200ms,
                                   [this] { return !host_function_runs_; });
  before_step();  // Other threads' calls may have come and gone.
}

void Process::await_host() {
  host_function_returned_.wait_for(process_lock(), 1ms);
  before_step();
}

void Process::on_work_queued() {
  if (!std::exchange(has_runner_, true))
    start_thread([this] { run_neglected_work(); });
}

void Process::before_step() {
  PageWatch::watch({});
  pass_on_host_accesses();
}

void Process::after_step() {
  process_lock().unlock();
  process_lock().lock();
}

void Process::on_first_launch(const std::string& kernel) {
  Journal::note_kernel(settings_.journal, kernel);
}

void Process::on_line_reached(std::string_view file, uint32_t line) {
  Journal::note_line(settings_.journal, file, line);
}

// A host that sleeps, or spins on mapped memory, makes no call that would run
// the devices. This thread runs them once the host has left work alone for a
// while. CPU time counts for more, so that a busy machine does not set it off.
void Process::run_neglected_work() {
  constexpr auto tick = 10ms;
  constexpr int patience_ticks = 40;
  constexpr std::clock_t patience_cpu = CLOCKS_PER_SEC / 20;
  uint64_t seen = 0;
  int idle_ticks = 0;
  std::clock_t idle_since = 0;
  for (;;) {
    std::this_thread::sleep_for(tick);
    const std::lock_guard guard(process_lock());
    if (seen != session_.host_activity()) {
      seen = session_.host_activity();
      idle_ticks = 0;
      idle_since = std::clock();
    }
    if (!session_.has_work() || (++idle_ticks < patience_ticks &&
                                 std::clock() - idle_since < patience_cpu))
      continue;
    try {
      const Visit visit(*this);
      while (session_.has_work() && seen == session_.host_activity() &&
             !is_finished_)
        session_.step();
      session_.flush_printf();
    } catch (const std::exception& error) {
      stop(error.what());
    }
  }
}

void Process::pass_on_host_accesses() {
  for (const auto& accesses :
       {PageWatch::take_accesses(), edges_.take_accesses()}) {
    for (const checks::HostAccess& access : accesses)
      observers_.checker()->on_host_access(access);
  }
}

// What a host function touches, it touches in its stream's order.
void Process::watch_host() {
  if (!observers_.checker() || host_function_runs_ || is_finished_) return;
  const std::vector<checks::Range> ranges =
      observers_.checker()->host_memory_in_use();
  PageWatch::watch(ranges);
  edges_.watch(ranges);
}

}  // namespace warpsim::on_linux
