#include "runtime/work.h"

#include <array>
#include <cstring>

#include "machine/windows.h"
#include "runtime/memory.h"

namespace warpsim::runtime {
namespace {

constexpr uint64_t bytes_per_logical_nanosecond = 32;

// Calls visit(offset) for each row, where offset(layout) says where it lies.
template <class Visit>
void for_each_row(Extent extent, const Visit& visit) {
  for (uint64_t slice = 0; slice < extent.depth; ++slice) {
    for (uint64_t row = 0; row < extent.height; ++row) {
      visit([=](const Layout& layout) {
        return row * layout.pitch + slice * layout.slice_pitch;
      });
    }
  }
}

void happen(const Marker& marker, const Occasion& at) {
  if (marker.time) *marker.time = at.now;
}

void happen(const Copy& copy, const Occasion& at) {
  const Layout &to = copy.to.layout, &from = copy.from.layout;
  move_rows(copy.to, copy.from, copy.extent);
  for_each_row(copy.extent, [&](const auto& offset) {
    at.observer.on_copy({at.operation, at.stream, to.address + offset(to),
                         from.address + offset(from), copy.extent.width});
  });
}

void fill_row(std::byte* row, const Fill& fill) {
  if (fill.element_bytes == 1) {
    std::memset(row, static_cast<uint8_t>(fill.value), fill.extent.width);
    return;
  }
  for (uint64_t at = 0; at < fill.extent.width; at += fill.element_bytes)
    std::memcpy(row + at, &fill.value, fill.element_bytes);
}

void happen(const Fill& fill, const Occasion& at) {
  const Layout& to = fill.to.layout;
  for_each_row(fill.extent, [&](const auto& offset) {
    fill_row(fill.to.bytes + offset(to), fill);
    at.observer.on_fill({at.operation, at.stream, to.address + offset(to), 0,
                         fill.extent.width});
  });
}

void happen(const Free& free, const Occasion& at) {
  if (free.reservation) {
    at.memory.vacate(*free.reservation, at.operation, free.call);
  } else if (at.memory.find(free.address)) {
    at.memory.release(free.address, at.operation, free.call);
  }
}

void happen(const Allocate& allocate, const Occasion& at) {
  at.memory.occupy(*allocate.reservation, allocate.call);
}

// The queue runs these itself, unless it has had to skip them.
void happen(const Launch&, const Occasion&) {}
void happen(const HostFunction&, const Occasion&) {}

}  // namespace

Operation::Kind kind_of(const Action& action) {
  using enum Operation::Kind;
  constexpr std::array kinds{marker,        kernel, copy,  fill,
                             host_function, free,   marker};
  static_assert(kinds.size() == std::variant_size_v<Action>);
  return kinds[action.index()];
}

std::vector<uint64_t> addresses_in(const Action& action) {
  if (const auto* copy = std::get_if<Copy>(&action)) {
    return {copy->to.layout.address, copy->from.layout.address};
  }
  if (const auto* fill = std::get_if<Fill>(&action))
    return {fill->to.layout.address};
  std::vector<uint64_t> words;
  if (const auto* launch = std::get_if<Launch>(&action)) {
    for (size_t at = 0; at + pointer_bytes <= launch->parameters.size();
         at += pointer_bytes) {
      std::memcpy(&words.emplace_back(), &launch->parameters[at],
                  pointer_bytes);
    }
  }
  return words;
}

Time duration_of(const Action& action) {
  uint64_t bytes = 0;
  if (const auto* copy = std::get_if<Copy>(&action))
    bytes = copy->extent.volume();
  if (const auto* fill = std::get_if<Fill>(&action))
    bytes = fill->extent.volume();
  return operation_latency + bytes / bytes_per_logical_nanosecond;
}

void perform(const Action& action, const Occasion& occasion) {
  std::visit([&](const auto& one) { happen(one, occasion); }, action);
}

void move_rows(const End& to, const End& from, Extent extent) {
  for_each_row(extent, [&](const auto& offset) {
    std::memmove(to.bytes + offset(to.stored), from.bytes + offset(from.stored),
                 extent.width);
  });
}

}  // namespace warpsim::runtime
