// The half of the Observer interface that the runtime calls. Addresses are
// those that the program sees, and are unique across devices.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "machine/lanes.h"

namespace warpsim::machine {

struct Kernel;
struct SourcePlace;
class Module;

// Both are unique in the process, and never 0.
using OperationId = std::uint64_t;
using StreamId = std::uint64_t;

// The runtime call that the program is making. An event that has one is sent
// during that call, on the program's thread, unless the call made a graph's
// node.
struct HostCall {
  std::string_view name;  // "cudaMemcpy", or "<<<>>>" for that kind of launch.
  const void* return_address = nullptr;
  // Of a call that made a node, and so is long over: all its return addresses.
  std::span<const void* const> stack = {};
};

enum class MemoryKind : std::uint8_t {
  device,      // cudaMalloc, cudaMallocPitch, cudaMallocAsync ...
  pinned,      // cudaMallocHost, cudaHostAlloc
  registered,  // cudaHostRegister
  managed,     // cudaMallocManaged
  variable,    // __device__, __constant__, __managed__, a literal; initialised
  internal,    // The heap of malloc in kernels, or a grid barrier's workspace.
};

struct AllocationInfo {
  std::uint64_t address = 0;
  std::uint64_t size = 0;  // As asked for; kernels can reach further.
  MemoryKind kind = MemoryKind::device;
  int device = 0;
  std::string_view name;  // A variable's, perhaps mangled; it stays valid.
  bool host_accessible = false;  // The host can touch it with no event.
  HostCall call;
  // Of cudaMallocPitch and its like: the bytes of a row, and its pitch.
  std::uint64_t row_bytes = 0, pitch = 0;
  bool is_stream_ordered = false;  // From cudaMallocAsync.
};

// A piece of work in a stream.
struct Operation {
  enum class Kind : std::uint8_t {
    kernel,
    copy,
    fill,
    host_function,
    free,    // cudaFreeAsync
    marker,  // Recording an event, waiting for one, or cudaMallocAsync.
  };
  OperationId id = 0;
  StreamId stream = 0;
  int device = 0;
  Kind kind = Kind::marker;
  // It starts after its stream's previous operation and after these, which may
  // have finished: those of events and of the legacy default stream's rules.
  std::span<const OperationId> after;
  HostCall call;
  // A copy's two ends, a fill's one, or each word of a kernel's arguments.
  std::span<const std::uint64_t> addresses = {};
  // The same for all the nodes of one launch of a graph, and otherwise 0. Nodes
  // with no path between them are in different streams.
  OperationId graph_launch = 0;
};

// A row of a copy or of a fill. Either side may be in no allocation, and is
// then pageable host memory.
struct Transfer {
  OperationId operation = 0;
  StreamId stream = 0;
  std::uint64_t to = 0;
  std::uint64_t from = 0;  // 0 for a fill.
  std::uint64_t size = 0;
};

// A copy or a fill that was refused for something other than its range, or
// any call that a stream's capture forbids.
struct RefusedCall {
  std::string_view error;   // "cudaErrorInvalidSymbol"
  std::string_view reason;  // A sentence.
  std::string_view mend;
  HostCall call;
  bool by_capture = false;
};

struct FailedLaunch {
  const Kernel* kernel = nullptr;
  const Module* module = nullptr;
  Dim3 grid;
  Dim3 block;
  std::uint64_t dynamic_shared_bytes = 0;
  std::string_view error;   // "cudaErrorInvalidValue"
  std::string_view reason;  // "a block holds at most 1024 threads, not 1600"
  bool error_returned = false;  // To the program, unlike with <<<>>>.
  HostCall call;
};

class HostObserver {
 public:
  virtual ~HostObserver() = default;

  virtual void on_allocate(const AllocationInfo&) = 0;
  // `by` is a cudaFreeAsync that has come to its turn, or else 0. An address
  // from cudaMalloc and its like is not soon used again, except by a graph.
  virtual void on_free(std::uint64_t /*address*/, OperationId /*by*/,
                       const HostCall&) = 0;
  // A free that was refused: a second one, or not of an allocation's start.
  virtual void on_free_refused(std::uint64_t /*address*/, const HostCall&) = 0;

  virtual void on_enqueue(const Operation&) = 0;
  // An operation of any kind has finished; a grid also has events of its own.
  virtual void on_operation_end(OperationId, Time /*start*/, Time /*end*/) = 0;
  // The host has learnt that this operation is over, and so all before it. A
  // host function is taken to tell it so, and this is sent as it begins.
  virtual void on_host_synchronised(OperationId) = 0;

  // Sent when the bytes move.
  virtual void on_copy(const Transfer&) = 0;
  virtual void on_fill(const Transfer&) = 0;
  // A copy or fill was refused, since this range starts in an allocation and
  // ends past it, or should be device memory and is in no allocation.
  virtual void on_transfer_refused(std::uint64_t /*address*/,
                                   std::uint64_t /*size*/, bool /*is_write*/,
                                   const HostCall&) = 0;

  virtual void on_call_refused(const RefusedCall&) = 0;
  virtual void on_launch_failed(const FailedLaunch&) = 0;
  // cudaGetLastError or cudaPeekAtLastError gave the program an error.
  virtual void on_error_read() = 0;
  // Sent when the buffer is emptied. `place` is that of the first printf that
  // overwrote a line, or null.
  virtual void on_printf_lost(std::uint64_t /*lines*/,
                              std::uint64_t /*buffer_bytes*/, const Kernel&,
                              const SourcePlace* /*place*/) = 0;
  virtual void on_program_end() = 0;
};

}  // namespace warpsim::machine
