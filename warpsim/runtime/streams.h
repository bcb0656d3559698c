// Streams and events, as rules for what must wait for what.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "runtime/system.h"

namespace warpsim::runtime {

// The program's name for a stream, an event or a graph, which it holds as a
// pointer.
struct Handle {
  Handle(const void* pointer)
      : number(reinterpret_cast<std::uintptr_t>(pointer)) {}
  explicit constexpr Handle(std::uintptr_t number) : number(number) {}

  std::uintptr_t number;
  auto operator<=>(const Handle&) const = default;
};

inline constexpr Handle legacy_stream{1}, per_thread_stream{2};

struct Capture;

// Where a stream or an event stands in a capture, if it is in one.
struct CapturePoint {
  std::shared_ptr<Capture> capture;
  std::vector<Handle> nodes;  // Those on which what comes next depends.
  std::vector<uint64_t> edge_data = {};  // Zeros, for the program to read.
};

struct Stream {
  StreamId id = 0;
  int device = 0;
  bool is_non_blocking = false;
  int priority = 0;
  OperationId last = 0;
  // They tune caches and waiting, so they are only kept.
  std::map<int, std::array<std::byte, 64>> attributes;
  CapturePoint captured = {};
};

struct Event {
  int device = 0;
  bool is_timed = true;
  // Of the latest cudaEventRecord; the time is set when that has had its turn.
  OperationId record = 0;
  std::shared_ptr<Time> time;
  CapturePoint captured = {};
};

class Streams {
 public:
  explicit Streams(int device_count);

  // Handles are never used twice, so a stale one is always an error.
  Handle create(int device, bool is_non_blocking, int priority);
  Handle create_event(int device, bool is_timed);
  // One that has no handle.
  Stream make(int device, bool is_non_blocking, int priority);
  void destroy(Handle stream);
  void destroy_event(Handle event);
  void reset(int device);

  // The default streams are those of `device` and `thread`.
  Stream& stream(Handle handle, int device, uint64_t thread);
  Stream& legacy(int device) { return devices_[device].legacy; }
  Event& event(Handle handle);

  // Puts an operation last in a stream, and returns what it must wait for
  // besides the one before it.
  std::vector<OperationId> append(Stream& stream, OperationId operation);

  // What must finish for a stream, or a device, to be idle.
  std::vector<OperationId> tail(const Stream& stream) const;
  std::vector<OperationId> tail(int device) const;
  // What an operation that joined the stream now would wait for.
  std::vector<OperationId> ahead_in(const Stream& stream) const;
  // The host has seen this finish, so tail(device) need no longer name it.
  void forget(int device, OperationId operation);

 private:
  struct PerDevice {
    Stream legacy;
    // The last operations of streams: of those that the legacy stream has yet
    // to wait for, and of all.
    std::set<OperationId> blocking, all;
  };

  std::vector<PerDevice> devices_;
  std::map<Handle, Stream> streams_;
  std::map<std::pair<uint64_t, int>, Stream> per_thread_;  // Thread, device.
  std::map<Handle, Event> events_;
  StreamId next_stream_ = 1;
  std::uintptr_t next_handle_ = 0x1000;
};

}  // namespace warpsim::runtime
