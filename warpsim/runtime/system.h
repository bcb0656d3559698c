// What the runtime needs from whatever runs it, since it makes no system calls
// itself. The defaults are those of a system with one thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "devices/profile.h"
#include "machine/events.h"
#include "report/world.h"

namespace warpsim::runtime {

using namespace machine;
namespace attribute = devices::attribute;
using devices::Profile;

class System {
 public:
  virtual ~System() = default;

  virtual report::World& world() = 0;
  // The program's stdout.
  virtual void print(std::string_view text) = 0;
  // warpsim cannot go on. `why` is empty if a report has said it.
  [[noreturn]] virtual void stop(const std::string& why) = 0;

  // Zeroed memory, or null. `address` is 0 if only kernels will touch it, and
  // else a wish for where the program sees it, which this may change.
  virtual std::shared_ptr<std::byte> map(std::uint64_t& address,
                                         std::uint64_t size) = 0;
  // The bytes at an address of the program's.
  virtual std::byte* host_bytes(std::uint64_t address) = 0;

  // As Host's, for a machine.
  virtual unsigned worker_count() { return 1; }
  virtual void run_workers(const std::function<void(unsigned)>& work) {
    work(0);
  }

  // Calls a function of the program's, and afterwards `then`, which is the
  // runtime's. It may return before either, if the function is slow.
  // NOLINTBEGIN(performance-unnecessary-value-param): an override keeps them.
  virtual void call_host(std::function<void()> function,
                         std::function<void()> then) {
    function();
    then();
  }
  // NOLINTEND(performance-unnecessary-value-param)
  // Nothing can happen until such a function returns.
  virtual void await_host() {}
  // Work has been queued, which the program may never wait for.
  virtual void on_work_queued() {}
  // Called around each stretch of the devices' work. After it, the program's
  // other threads may make their calls.
  virtual void before_step() {}
  virtual void after_step() {}

  virtual void on_first_launch(const std::string& /*kernel*/) {}
  virtual void on_line_reached(std::string_view /*file*/,
                               std::uint32_t /*line*/) {}
};

}  // namespace warpsim::runtime
