// The program's process, as the system that runs the runtime. It is made by the
// first call that needs it and never destroyed, since a program may call CUDA
// from its last destructor. It is used only with process_lock() held.
#pragma once

#include <condition_variable>

#include "command/observers.h"
#include "linux/edge_watch.h"
#include "linux/fair_lock.h"
#include "linux/journal.h"
#include "linux/page_watch.h"
#include "linux/workers.h"
#include "linux/world.h"
#include "runtime/session.h"

namespace warpsim::on_linux {

using namespace runtime;

FairLock& process_lock();
Registry& registry();

class Process final : public System {
 public:
  static Process& get();
  static Process* if_started();
  static bool is_in_host_function();

  // Lasts while a thread of the program's is in a call.
  class Visit {
   public:
    explicit Visit(Process& process) : process_(process) {
      process.pass_on_host_accesses();
    }
    ~Visit() { process_.watch_host(); }

   private:
    Process& process_;
  };

  Session& session() { return session_; }
  const std::vector<int>& visible_devices() const { return visible_devices_; }

  // The program is exiting: observers are shown the work that it left queued.
  void drain();
  // Writes the reports, once. The status is the one that the program ends with.
  void finish(int program_status);

  report::World& world() override { return world_; }
  void print(std::string_view text) override;
  [[noreturn]] void stop(const std::string& why) override;
  std::shared_ptr<std::byte> map(uint64_t& address, uint64_t size) override;
  std::byte* host_bytes(uint64_t address) override;
  unsigned worker_count() override { return workers_.count(); }
  void run_workers(const std::function<void(unsigned)>& work) override {
    workers_.run(work);
  }
  void call_host(const std::function<void()>& function,
                 const std::function<void()>& then) override;
  void await_host() override;
  void on_work_queued() override;
  void before_step() override;
  void after_step() override;
  void on_first_launch(const std::string& kernel) override;
  void on_line_reached(std::string_view file, uint32_t line) override;

 private:
  Process(Settings settings, const Profile& profile);

  [[noreturn]] void run_neglected_work();
  void pass_on_host_accesses();
  void watch_host();

  Settings settings_;
  std::vector<int> visible_devices_;
  LinuxWorld world_;
  Observers observers_;
  Workers workers_;
  EdgeWatch edges_;
  Session session_;
  std::condition_variable_any host_function_returned_;
  bool host_function_runs_ = false, has_runner_ = false, is_finished_ = false;
};

}  // namespace warpsim::on_linux
