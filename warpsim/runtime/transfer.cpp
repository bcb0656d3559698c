#include "runtime/transfer.h"

#include "runtime/graphs/capture.h"

namespace warpsim::runtime {
namespace {

constexpr uint64_t most_staged = 1 << 20;

uint64_t span_of(const Layout& layout, Extent extent) {
  uint64_t rows = 0, slices = 0, span = 0;
  const bool overflows =
      __builtin_mul_overflow(layout.pitch, extent.height - 1, &rows) ||
      __builtin_mul_overflow(layout.slice_pitch, extent.depth - 1, &slices) ||
      __builtin_add_overflow(rows, slices, &span) ||
      __builtin_add_overflow(span, extent.width, &span);
  return overflows ? UINT64_MAX : span;
}

End resolve(const Call& call, const Layout& layout, Extent extent,
            bool may_be_pageable, bool is_write) {
  const uint64_t address = layout.address, span = span_of(layout, extent);
  const Allocation* found = call.memory().find(address);
  if (!found && may_be_pageable && address != 0 &&
      !Memory::is_device_address(address)) {
    return {End::Kind::pageable, layout,
            call.session.system().host_bytes(address), layout, nullptr};
  }
  if (!found || !found->holds(address, span)) {
    call.session.observer().on_transfer_refused(address, span, is_write,
                                                call.origin);
    throw ApiError{Error::InvalidValue};
  }
  const End::Kind kind = found->is_host_memory()       ? End::Kind::pinned
                         : found->info.host_accessible ? End::Kind::managed
                                                       : End::Kind::device;
  return {kind,   layout,       found->bytes_at(address),
          layout, found->pages, found->info.device};
}

// The program may reuse pageable memory as soon as the call returns.
End staged(const End& from, Extent extent) {
  End copy = from;
  const auto buffer =
      std::make_shared_for_overwrite<std::byte[]>(extent.volume());
  copy.owner = buffer;
  copy.bytes = buffer.get();
  copy.stored = {0, extent.width, extent.width * extent.height};
  move_rows(copy, from, extent);
  return copy;
}

// As recorded on an H100, and as "API synchronization behavior" in the
// runtime's manual allows.
bool copy_blocks(const End& to, const End& from, Extent extent, bool is_async) {
  if (!is_async) {
    return to.kind != End::Kind::device || from.kind != End::Kind::device;
  }
  if (from.kind == End::Kind::pageable && extent.volume() > most_staged)
    return true;
  return to.kind == End::Kind::pageable ||
         (to.is_on_host() && from.is_on_host());
}

// A copy that is not ...Async is also ordered against the default streams of
// the devices whose memory it touches.
std::vector<int> other_devices(const End& to, const End& from, int current) {
  std::vector<int> devices;
  for (const End* end : {&to, &from}) {
    if (end->kind == End::Kind::device && end->device != current) {
      devices.push_back(end->device);
    }
  }
  return devices;
}

// From pageable memory, CUDA promises only to have taken the data. warpsim
// finishes the copy all the same, as a GPU nearly always will have.
void wait_for_copy(const Call& call, int device, OperationId id,
                   const std::vector<OperationId>& ahead, bool is_promised) {
  if (is_promised) return call.wait_for(device, {id});
  call.session.run_until_over({&id, 1});
  call.wait_for(device, ahead);
}

// A node may name a graph's memory at any time, but other work only while it is
// allocated.
void require_allocated(const Call& call, const End& end, Extent extent,
                       bool is_write) {
  const Allocation* found = call.memory().find(end.layout.address);
  if (!found || !found->awaits_its_graph() || !found->is_vacant) return;
  call.session.observer().on_transfer_refused(
      end.layout.address, span_of(end.layout, extent), is_write, call.origin);
  throw ApiError{Error::InvalidValue};
}

}  // namespace

Copy checked_copy(const Call& call, Layout to, Layout from, Extent extent,
                  Direction direction) {
  if (direction > Direction::any) {
    call.reject(Error::InvalidMemcpyDirection,
                "Its direction is none of CUDA's.",
                "Give a cudaMemcpyKind, after the number of bytes.");
  }
  // A side that is said to be the host's may be any memory.
  const bool across = direction == Direction::device_to_device;
  return {resolve(call, to, extent,
                  !across && direction != Direction::host_to_device, true),
          resolve(call, from, extent,
                  !across && direction != Direction::device_to_host, false),
          extent, direction};
}

Fill checked_fill(const Call& call, Layout to, int value, Extent extent) {
  if (extent.height * extent.depth != 1)
    require_pitch(call, extent.width, to.pitch, Error::InvalidValue);
  return {resolve(call, to, extent, false, true), extent,
          static_cast<uint8_t>(value)};
}

void require_pitch(const Call& call, uint64_t width, uint64_t pitch,
                   Error error) {
  if (width <= pitch) return;
  call.reject(
      error,
      "Its rows are " + std::to_string(width) +
          " bytes wide, but a pitch puts them only " + std::to_string(pitch) +
          " bytes apart.",
      "Give the width and every pitch in bytes: for device memory the pitch "
      "that "
      "cudaMallocPitch returned, and for a plain array the size of a row.");
}

void copy(const Call& call, Layout to, Layout from, Extent extent,
          Direction direction, Timing timing) {
  Stream& stream = call.stream(timing.stream);
  if (extent.is_empty()) return;
  Copy copy = checked_copy(call, to, from, extent, direction);
  if (stream.captured.capture && timing.is_async)
    return capture_work(call, stream, std::move(copy));
  require_outside_capture(call, stream);
  require_allocated(call, copy.to, extent, true);
  require_allocated(call, copy.from, extent, false);
  const bool blocks = copy_blocks(copy.to, copy.from, extent, timing.is_async);
  const bool is_pageable = copy.from.kind == End::Kind::pageable;
  const bool is_promised = !is_pageable || copy.to.kind != End::Kind::device;
  if (!blocks && is_pageable) copy.from = staged(copy.from, extent);

  const int device = stream.device;
  const std::vector<int> peers =
      timing.is_async ? std::vector<int>()
                      : other_devices(copy.to, copy.from, device);
  Streams& streams = call.session.streams();
  Work work{std::move(copy)};
  for (const int peer : peers) {
    for (const OperationId id : streams.tail(streams.legacy(peer)))
      work.after.push_back(id);
  }
  const std::vector<OperationId> ahead = streams.ahead_in(stream);
  const OperationId id = call.submit(stream, std::move(work));
  if (blocks) wait_for_copy(call, device, id, ahead, is_promised);
  for (const int peer : peers)
    call.submit(streams.legacy(peer), {Marker{}, {id}});
}

void fill(const Call& call, Layout to, int value, Extent extent,
          Timing timing) {
  Stream& stream = call.stream(timing.stream);
  if (extent.is_empty()) return;
  Fill fill = checked_fill(call, to, value, extent);
  if (stream.captured.capture && timing.is_async)
    return capture_work(call, stream, std::move(fill));
  require_outside_capture(call, stream);
  require_allocated(call, fill.to, extent, true);
  const bool blocks = !timing.is_async && fill.to.kind != End::Kind::device;
  const int device = stream.device;
  const OperationId id = call.submit(stream, {std::move(fill)});
  if (blocks) call.wait_for(device, {id});
}

const Symbol& symbol_at(const Call& call, uint64_t shadow) {
  Device& device = call.device();
  const Registry::Entities& variables = call.session.registry().variables;
  const auto found = variables.find(shadow);
  const Symbol* symbol =
      found != variables.end() ? device.variable(*found->second) : nullptr;
  if (symbol == nullptr) {
    call.reject(Error::InvalidSymbol,
                "Its symbol is no __device__ or __constant__ variable.",
                "Give the variable itself, with no & and no quotes. For memory "
                "from cudaMalloc, use cudaMemcpy.");
  }
  return *symbol;
}

uint64_t within_symbol(const Call& call, uint64_t shadow, uint64_t offset,
                       uint64_t size, Direction direction, bool is_write) {
  const Symbol& symbol = symbol_at(call, shadow);
  if (direction !=
          (is_write ? Direction::host_to_device : Direction::device_to_host) &&
      direction != Direction::device_to_device && direction != Direction::any) {
    call.reject(
        Error::InvalidMemcpyDirection,
        "Its direction does not fit a symbol, which is in device memory.",
        "Leave the direction out, and see that it does not stand in the "
        "offset's place.");
  }
  if (offset > symbol.size || size > symbol.size - offset) {
    call.session.observer().on_transfer_refused(symbol.address + offset, size,
                                                is_write, call.origin);
    throw ApiError{Error::InvalidValue};
  }
  return symbol.address + offset;
}

}  // namespace warpsim::runtime
