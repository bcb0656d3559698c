// Everything that the runtime holds for one program. It is not thread-safe: a
// System with threads lets one in at a time.
#pragma once

#include <list>
#include <memory>
#include <span>
#include <vector>

#include "runtime/broadcast.h"
#include "runtime/device.h"
#include "runtime/graphs/graphs.h"
#include "runtime/queue.h"
#include "runtime/streams.h"

namespace warpsim::runtime {

class Session {
 public:
  // All but the first two must outlive it.
  Session(const Options& options, Profile profile, const Registry& registry,
          System& system, const std::vector<Observer*>& observers);

  const Options& options() const { return options_; }
  const Profile& profile() const { return profile_; }
  const Registry& registry() const { return registry_; }
  System& system() { return platform_.system; }
  Observer& observer() { return observer_; }
  Memory& memory() { return memory_; }
  Streams& streams() { return streams_; }
  Graphs& graphs() { return graphs_; }
  bool is_observed() const { return platform_.is_observed; }

  void require_device(int index) const;
  Device& device(int index);
  void reset_device(int index, const HostCall& call);

  // Defers the work until the host waits or polls, or seems to have moved on.
  OperationId submit(Stream& stream, Work work, const HostCall& call);
  // The two halves of submit(). No other thread makes a call during the first.
  OperationId enqueue(Stream& stream, Work work, const HostCall& call);
  void wait_for_room();
  // A driver takes a graph whole, so a long one must not make the host wait.
  void make_room_for_graph(size_t operations);
  bool is_over(OperationId id) const { return !queue_.is_pending(id); }
  // Runs the devices until these operations are over. Other threads may make
  // calls meanwhile, so references to streams and allocations go stale.
  void wait_for(int device, std::span<const OperationId> operations);
  // The same where CUDA does not promise to wait, so the host learns nothing.
  void run_until_over(std::span<const OperationId> operations);
  // Whether they are over; if not, the devices get on a little.
  bool poll(int device, std::span<const OperationId> operations);
  // Frees memory at once, but leaves it in reach of the work that is queued.
  void free_without_waiting(Allocation& allocation, const HostCall& call);

  bool has_work() const { return queue_.size() > 0; }
  // It changes whenever the host queues work or waits for some.
  uint64_t host_activity() const { return host_activity_; }
  // Advances the devices by a short while, and no further than `limit`.
  void step(Time limit = never);
  void flush_printf();
  // The program is exiting: observers are shown the work that it left queued.
  void drain();

 private:
  struct Lingering {
    uint64_t address;
    std::vector<OperationId> users;
  };

  bool are_over(std::span<const OperationId> operations) const;
  void note_synchronised(int device, std::span<const OperationId> operations);
  void on_fault(Device& device, const Fault& fault);

  Options options_;
  Profile profile_;
  const Registry& registry_;
  Broadcast broadcast_;
  Observer& observer_;
  Memory memory_;
  Platform platform_;
  Streams streams_;
  Graphs graphs_;
  std::vector<std::unique_ptr<Device>> devices_;
  // Observers keep pointers to the kernels of devices that were reset.
  std::vector<std::unique_ptr<Device>> retired_devices_;
  Queue queue_;
  std::list<Lingering> lingering_;

  size_t room_for_graphs_ = 0;
  uint64_t host_activity_ = 0;
  Time poll_slice_ = operation_latency;
  Time last_flush_ = 0;
};

}  // namespace warpsim::runtime
