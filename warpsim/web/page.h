// A web page's worker, as the system that runs the runtime. The program is
// another WebAssembly module, which shares our memory and our table.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "command/observers.h"
#include "runtime/session.h"
#include "web/host_watch.h"
#include "web/world.h"

namespace warpsim::web {

using namespace runtime;

class Page final : public System {
 public:
  // Once, before the program's first instruction.
  static void start(command::Settings settings, Files files);
  static Page& get();

  Session& session() { return session_; }
  Registry& registry() { return registry_; }
  HostWatch& watch() { return watch_; }
  bool is_in_host_function() const { return in_host_function_; }

  // Around each of the program's calls.
  void arrive();
  void leave();
  // The host has left the devices alone for a while. A kernel may be waiting
  // for the host in turn, so this need not finish the work.
  void run_neglected_work(int most_steps);
  // Writes the reports and ends the run. A program that has crashed leaves its
  // queued work undone.
  [[noreturn]] void end(int status, bool has_crashed);

  void (*flush_program_output)() = nullptr;

  report::World& world() override { return world_; }
  void print(std::string_view text) override;
  [[noreturn]] void stop(const std::string& why) override;
  std::shared_ptr<std::byte> map(uint64_t& address, uint64_t size) override;
  std::byte* host_bytes(uint64_t address) override;
  void call_host(const std::function<void()>& function,
                 const std::function<void()>& then) override;

 private:
  Page(command::Settings settings, const Profile& profile, Files files);

  command::Settings settings_;
  PageWorld world_;
  command::Observers observers_;
  Registry registry_;
  HostWatch watch_;
  Session session_;
  bool in_host_function_ = false;
};

}  // namespace warpsim::web
