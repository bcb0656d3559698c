// The things that a stream can be asked to do, as plain data.
#pragma once

#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include "machine/machine.h"
#include "runtime/errors.h"
#include "runtime/system.h"

namespace warpsim::runtime {

class Memory;
struct Reservation;

// In logical nanoseconds, what any operation but a kernel takes at least.
inline constexpr Time operation_latency = 1000;

// A box of bytes; a row and a rectangle are special cases.
struct Extent {
  uint64_t width = 0, height = 1, depth = 1;

  uint64_t volume() const { return width * height * depth; }
  bool is_empty() const { return width == 0 || height == 0 || depth == 0; }
};

// Where a box lies.
struct Layout {
  uint64_t address = 0;
  uint64_t pitch = 0;        // From one row to the next.
  uint64_t slice_pitch = 0;  // From one rectangle to the next.
};

// One end of a copy or a fill, checked.
struct End {
  enum class Kind : uint8_t { pageable, pinned, managed, device };
  Kind kind = Kind::pageable;
  Layout layout;  // As the program sees it.
  std::byte* bytes = nullptr;
  Layout stored;  // Of `bytes`; the address is unused.
  // Keeps the bytes, even if the program frees them too early.
  std::shared_ptr<void> owner;
  int device = 0;

  bool is_on_host() const { return kind <= Kind::pinned; }
};

// Does nothing, except note when it had its turn if `time` is set.
struct Marker {
  std::shared_ptr<Time> time;
  std::shared_ptr<void> kept = {};  // Until then.
};

// CUDA's numbers for a cudaMemcpyKind.
enum class Direction : unsigned {
  host_to_host,
  host_to_device,
  device_to_host,
  device_to_device,
  any
};

struct Copy {
  End to, from;
  Extent extent;
  Direction direction = Direction::any;
};

struct Fill {
  End to;
  Extent extent;
  uint32_t value = 0;
  uint32_t element_bytes = 1;  // 1, 2 or 4
};

// A function of the program's, given the device's sticky error.
struct HostFunction {
  std::function<void(Error)> call;
  // The program's names for the two halves of a call that a node can make.
  uint64_t function = 0, argument = 0;
};

struct Free {
  uint64_t address = 0;
  HostCall call;
  std::shared_ptr<Reservation> reservation = {};  // If a graph allocated it.
};

// Only a graph's allocations wait for their turn.
struct Allocate {
  std::shared_ptr<Reservation> reservation;
  HostCall call;
};

using Action =
    std::variant<Marker, Launch, Copy, Fill, HostFunction, Free, Allocate>;

struct Work {
  Action action = {};
  // What it waits for, besides what its stream makes it.
  std::vector<OperationId> after = {};
  OperationId graph_launch = 0;  // As in Operation.
};

Operation::Kind kind_of(const Action& action);
std::vector<uint64_t> addresses_in(const Action& action);

// These are for all but kernels and host functions: an action takes its time,
// and then happens at once.
Time duration_of(const Action& action);
struct Occasion {
  OperationId operation;
  StreamId stream;
  Time now;
  Memory& memory;
  Observer& observer;
};
void perform(const Action& action, const Occasion& occasion);

void move_rows(const End& to, const End& from, Extent extent);

}  // namespace warpsim::runtime
