#include "runtime/queue.h"

#include <algorithm>

namespace warpsim::runtime {

Queue::Queue(const std::vector<std::unique_ptr<Device>>& devices,
             Platform& platform,
             std::function<void(Device&, const Fault&)> on_fault)
    : devices_(devices), platform_(platform), on_fault_(std::move(on_fault)) {}

void Queue::add(OperationId id, const Stream& stream, Work work) {
  Task task{
      std::move(work), stream.id, stream.device, stream.priority, 0, {}, 0};
  for (const OperationId earlier : task.work.after) {
    if (const auto found = tasks_.find(earlier); found != tasks_.end()) {
      found->second.followers.push_back(id);
      ++task.waits_for;
    }
  }
  if (task.waits_for == 0) ready_.emplace(stream.priority, id);
  tasks_.emplace(id, std::move(task));
}

void Queue::step(Time limit) {
  while (!ready_.empty()) start(ready_.extract(ready_.begin()).value().second);
  if (!host_function_runs_ && !host_functions_.empty()) {
    start_host_function();
    return;
  }

  const Time until =
      std::min(limit, timed_.empty() ? never : timed_.begin()->first);
  if (Device* device = laggard()) {
    run_machine(*device, until);
  } else if (!timed_.empty()) {
    now_ = std::max(now_, until);
  } else if (host_function_runs_) {
    platform_.system.await_host();
  }
  while (!timed_.empty() && timed_.begin()->first <= now_) {
    const OperationId id = timed_.extract(timed_.begin()).value().second;
    const Task& task = tasks_.at(id);
    if (devices_[task.device]->sticky_error == Error::Success) {
      perform(task.work.action,
              {id, task.stream, now_, platform_.memory, platform_.observer});
    }
    finish(id);
  }
}

void Queue::start(OperationId id) {
  Task& task = tasks_.at(id);
  Device& device = *devices_[task.device];
  task.start = now_;
  Action& action = task.work.action;
  auto* launch = std::get_if<Launch>(&action);
  if (launch && device.sticky_error == Error::Success) {
    Machine& machine = device.machine();
    if (!machine.busy() && machine.now() < now_) machine.run(now_);
    launch->id = id;
    launch->stream = task.stream;
    machine.start(std::move(*launch));
    grids_.insert(id);
  } else if (std::holds_alternative<HostFunction>(action) &&
             !skips_host_functions_) {
    host_functions_.insert(id);
  } else {
    timed_.emplace(now_ + duration_of(action), id);
  }
}

void Queue::start_host_function() {
  const OperationId id =
      host_functions_.extract(host_functions_.begin()).value();
  Task& task = tasks_.at(id);
  host_function_runs_ = true;
  // The function may tell the rest of the program how far its stream has got.
  platform_.observer.on_host_synchronised(id);
  platform_.system.call_host(
      [function = std::move(std::get<HostFunction>(task.work.action).call),
       status = devices_[task.device]->sticky_error] { function(status); },
      [this, id] {
        host_function_runs_ = false;
        timed_.emplace(now_ + operation_latency, id);
      });
}

// The busy device whose clock is furthest behind.
Device* Queue::laggard() const {
  Device* found = nullptr;
  for (const auto& device : devices_) {
    if (device && device->machine().busy() &&
        (!found || device->machine().now() < found->machine().now())) {
      found = device.get();
    }
  }
  return found;
}

void Queue::run_machine(Device& device, Time until) {
  const Time before = device.machine().now();
  Progress progress = device.machine().run(until);
  now_ = std::max(now_, device.machine().now());
  // A block that keeps the clock still must not hold up copies for ever.
  if (device.machine().now() == before && !timed_.empty() &&
      progress.finished.empty())
    now_ = std::max(now_, until);
  if (progress.fault) {
    on_fault_(device, *progress.fault);
    progress.finished.clear();
    for (const OperationId id : grids_) {
      if (tasks_.at(id).device == device.index())
        progress.finished.push_back(id);
    }
  }
  for (const OperationId id : progress.finished) {
    grids_.erase(id);
    finish(id);
  }
}

void Queue::finish(OperationId id) {
  const Task task = std::move(tasks_.extract(id).mapped());
  platform_.observer.on_operation_end(id, task.start, now_);
  for (const OperationId next : task.followers) {
    Task& follower = tasks_.at(next);
    if (--follower.waits_for == 0) ready_.emplace(follower.priority, next);
  }
}

}  // namespace warpsim::runtime
