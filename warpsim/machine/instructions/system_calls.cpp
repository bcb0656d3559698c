// The functions that kernels call and the driver provides.
#include <algorithm>
#include <array>
#include <cstring>
#include <string>

#include "machine/instructions/access.h"
#include "machine/instructions/families.h"
#include "machine/instructions/printf.h"

namespace warpsim::machine {
namespace {

using std::uint64_t;

// One lane's call.
class Caller : public ThreadMemory {
 public:
  Caller(Warp& warp, const Instruction& instruction, unsigned lane)
      : warp_(warp),
        site_(warp.site(instruction, lane_bit(lane))),
        call_(warp.frame().function->calls[instruction.immediate]),
        lane_(lane) {}

  const Site& site() const { return site_; }

  // An argument that is not there reads as 0.
  uint64_t argument(std::size_t index) {
    if (index >= call_.arguments.size()) return 0;
    const Symbol& symbol = call_.arguments[index];
    return read(address_of(symbol), size_of(symbol));
  }

  void set_result(uint64_t value) {
    if (call_.results.empty()) return;
    const Symbol& symbol = call_.results.front();
    const LaneAccess access =
        reach(address_of(symbol), size_of(symbol), AccessKind::write);
    if (access.valid() == 0) return;
    std::memcpy(access.to_write(lane_), &value, size_of(symbol));
    access.report();
  }

  uint64_t read(uint64_t address, unsigned size) override {
    const LaneAccess access = reach(address, size, AccessKind::read);
    uint64_t value = 0;
    if (access.valid() != 0) std::memcpy(&value, access.to_read(lane_), size);
    access.report();
    return value;
  }

  std::string read_string(uint64_t address) override {
    const Extent extent =
        extent_at(warp_, *site_.instruction, Space::generic, address);
    std::string text;
    if (extent.holds(address, 1)) {
      const uint64_t offset = address - extent.origin;
      const std::string_view rest(
          reinterpret_cast<const char*>(
              extent.bytes + offset + std::size_t{lane_} * extent.lane_stride),
          extent.size - offset);
      text = rest.substr(0, rest.find('\0'));
    }
    read(address + text.size(), 1);  // Faults unless the string ends there.
    return text;
  }

 private:
  static unsigned size_of(const Symbol& symbol) {
    return static_cast<unsigned>(std::min<uint64_t>(symbol.size, 8));
  }

  uint64_t address_of(const Symbol& symbol) const {
    return window_of(Space::local) + site_.frame->local_base + symbol.address;
  }

  LaneAccess reach(uint64_t address, unsigned size, AccessKind kind) const {
    PerLane<uint64_t> addresses{};
    addresses[lane_] = address;
    return {warp_,
            {.site = site_,
             .space = Space::generic,
             .kind = kind,
             .is_implicit = true,
             .size = size,
             .wrote = kind == AccessKind::write ? site_.lanes : 0},
            addresses,
            1};
  }

  Warp& warp_;
  Site site_;
  const CallSite& call_;
  unsigned lane_;
};

void print(Device& device, Caller& caller) {
  const uint64_t format = caller.argument(0);
  if (format == 0) {
    caller.set_result(static_cast<uint64_t>(-1));
    return;
  }
  const PrintfCall call = format_printf(caller, format, caller.argument(1));
  device.host.print(caller.site(), call);
  caller.set_result(call.argument_count);
}

// The arguments are the size and perhaps an alignment.
void allocate(Device& device, Caller& caller) {
  const uint64_t size = caller.argument(0);
  const uint64_t address =
      device.heap.allocate(size, std::max<uint64_t>(caller.argument(1), 1));
  if (address != 0 && device.observer != nullptr) {
    device.observer->on_heap_allocate(caller.site(), address, size);
  }
  caller.set_result(address);
}

void release(Device& device, Caller& caller) {
  const uint64_t address = caller.argument(0);
  if (address == 0) return;
  const bool valid = device.heap.free(address);
  const bool goes_on =
      device.observer != nullptr &&
      device.observer->on_heap_free(caller.site(), address, valid);
  if (!valid && !goes_on) {
    throw Abort{FaultKind::trap,
                "a free of memory that malloc did not give, or a second free",
                caller.site()};
  }
}

template <void (*function)(Device&, Caller&)>
void call_each(Registers& registers, const Instruction& instruction,
               LaneMask active) {
  Warp& warp = warp_of(registers);
  warp.needs_order();
  for (const unsigned lane : EachLane(active)) {
    Caller caller(warp, instruction, lane);
    function(warp.worker->device, caller);
  }
  warp.worker->effort += uint64_t{32} * lane_count(active);
}

std::string to_string(Dim3 index) {
  return "[" + std::to_string(index.x) + "," + std::to_string(index.y) + "," +
         std::to_string(index.z) + "]";
}

// The arguments are the condition's text, the file, the line and the function.
void fail_assertion(Registers& registers, const Instruction& instruction,
                    LaneMask active) {
  Warp& warp = warp_of(registers);
  warp.needs_order();
  std::string lines;
  for (const unsigned lane : EachLane(active)) {
    Caller caller(warp, instruction, lane);
    lines += caller.read_string(caller.argument(1)) + ":";
    lines += std::to_string(caller.argument(2)) + ": ";
    lines += caller.read_string(caller.argument(3)) + ": block: ";
    lines += to_string(warp.block->index) + ", thread: ";
    lines += to_string(warp.thread(lane)) + " Assertion `";
    lines += caller.read_string(caller.argument(0)) + "` failed.\n";
  }
  warp.abort(FaultKind::assertion, lines, instruction, active);
}

}  // namespace

Handler system_call_handler(std::string_view name) {
  if (name == "vprintf") return call_each<print>;
  if (name == "malloc" || name == "__cuda_syscall_aligned_malloc") {
    return call_each<allocate>;
  }
  if (name == "free") return call_each<release>;
  if (name == "__assertfail") return fail_assertion;
  return nullptr;
}

}  // namespace warpsim::machine
