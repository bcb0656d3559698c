// The work that the program has asked for and the devices have not finished.
// Nothing happens until step() is called, so that a missing wait shows.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "runtime/device.h"
#include "runtime/streams.h"
#include "runtime/work.h"

namespace warpsim::runtime {

class Queue {
 public:
  Queue(const std::vector<std::unique_ptr<Device>>& devices, Platform& platform,
        std::function<void(Device&, const Fault&)> on_fault);

  OperationId new_id() { return ++last_id_; }
  void add(OperationId id, const Stream& stream, Work work);

  bool is_pending(OperationId id) const { return tasks_.contains(id); }
  size_t size() const { return tasks_.size(); }
  Time now() const { return now_; }

  // Starts all that can start, and advances it together by a short while, and
  // no further than the time `limit`.
  void step(Time limit = never);
  // The program is ending, so its functions can no longer be called.
  void skip_host_functions() { skips_host_functions_ = true; }

 private:
  struct Task {
    Work work;
    StreamId stream = 0;
    int device = 0;
    int priority = 0;
    size_t waits_for = 0;
    std::vector<OperationId> followers;
    Time start = 0;
  };

  void start(OperationId id);
  void start_host_function();
  void run_machine(Device& device, Time until);
  void finish(OperationId id);
  Device* laggard() const;

  const std::vector<std::unique_ptr<Device>>& devices_;
  Platform& platform_;
  std::function<void(Device&, const Fault&)> on_fault_;

  std::map<OperationId, Task> tasks_;
  std::set<std::pair<int, OperationId>> ready_;  // By priority, then age.
  std::set<OperationId> grids_;
  std::set<std::pair<Time, OperationId>> timed_;  // By the time of their end.
  std::set<OperationId> host_functions_;          // They run one at a time.
  bool host_function_runs_ = false, skips_host_functions_ = false;
  OperationId last_id_ = 0;
  Time now_ = 0;
};

}  // namespace warpsim::runtime
