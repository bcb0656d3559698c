// Barriers that live in shared memory, which cuda::barrier and cuda::pipeline
// are built on. To observers, arriving is a release and a wait an acquire.
#include <array>
#include <cstring>

#include "machine/instructions/access.h"
#include "machine/instructions/families.h"
#include "machine/lanewise.h"

namespace warpsim::machine {
namespace {

using std::uint32_t;
using std::uint64_t;

// The barrier's word, which also serves as the token that an arrival gives.
struct State {
  uint64_t pending : 31;
  uint64_t expected : 32;
  uint64_t phase : 1;
};

void arrive(State& state, uint32_t count) {
  state.pending -= count;
  if (state.pending != 0) return;
  state.pending = state.expected;
  state.phase ^= 1;
}

// Each changes the state, given the last operand, and gives the result.
uint64_t initialise(State& state, uint64_t count) {
  state.pending = state.expected = static_cast<uint32_t>(count);
  state.phase = 0;
  return 0;
}

uint64_t invalidate(State& state, uint64_t /*unused*/) {
  return initialise(state, 0);
}

uint64_t arrive_once(State& state, uint64_t count) {
  const auto token = std::bit_cast<uint64_t>(state);
  arrive(state, static_cast<uint32_t>(count));
  return token;
}

uint64_t arrive_and_drop(State& state, uint64_t count) {
  state.expected -= static_cast<uint32_t>(count);
  return arrive_once(state, count);
}

uint64_t is_past_token(State& state, uint64_t token) {
  return state.phase != std::bit_cast<State>(token).phase ? 1 : 0;
}

uint64_t is_past_parity(State& state, uint64_t parity) {
  return state.phase != (parity & 1) ? 1 : 0;
}

// Operands: the result, the address and a count, token or parity.
template <uint64_t (*operation)(State&, uint64_t), AccessKind kind>
void run(Registers& registers, const Instruction& instruction,
         LaneMask active) {
  Warp& warp = warp_of(registers);
  const auto& operands = instruction.operands;
  Access event =
      describe_access(warp, instruction, active, kind, sizeof(State));
  event.is_implicit = true;
  const LaneAccess access(
      warp, event,
      addresses_of(warp, operands[1], offset_of(warp, instruction)));
  for (const unsigned lane : EachLane(access.valid())) {
    State state{};
    std::memcpy(&state, access.to_read(lane), sizeof state);
    const uint64_t result = operation(state, warp.bits(operands[2], lane));
    if constexpr (kind == AccessKind::read) {
      warp.set_predicate(operands[0], result != 0 ? all_lanes : 0,
                         lane_bit(lane));
    } else {
      std::memcpy(access.to_write(lane), &state, sizeof state);
      warp.set(operands[0], lane, result);
    }
  }
  access.report();
  warp.lanes_may_wait_for_each_other();
}

// The copies are made at once, so their arrival cancels the count that they
// add.
void arrive_after_copies(Registers& registers, const Instruction& instruction,
                         LaneMask active) {
  complete_copies(warp_of(registers), active);
  run<arrive_once, AccessKind::atomic>(registers, instruction, active);
}

void take_barrier(Decoder& decoder, Ordering ordering) {
  AccessMode mode;
  mode.space = take_space(decoder);
  mode.ordering = take_ordering(decoder, ordering);
  mode.scope = take_scope(decoder, Scope::block);
  if (!decoder.take("b64")) decoder.unsupported();
  take_address(decoder, mode);
}

void decode_arrival(Decoder& decoder, Handler handler) {
  decoder.take("noComplete");  // A promise that changes nothing if it is kept.
  decoder.destination(Type::b64);
  take_barrier(decoder, Ordering::release);
  if (decoder.operands_left() > 0) {
    decoder.source(Type::u32);
  } else {
    decoder.literal(Type::u32, 1);
  }
  decoder.set_handler(handler);
}

void decode_wait(Decoder& decoder) {
  const bool by_parity = decoder.take("parity");
  decoder.destination(Type::pred);
  take_barrier(decoder, Ordering::acquire);
  decoder.source(by_parity ? Type::u32 : Type::b64);
  if (decoder.operands_left() > 0) decoder.take_operand();  // A time limit.
  mark_polls(decoder);
  decoder.set_handler(by_parity ? run<is_past_parity, AccessKind::read>
                                : run<is_past_token, AccessKind::read>);
}

uint32_t pending_count(uint64_t token) {
  return std::bit_cast<State>(token).pending;
}

void decode_mbarrier(Decoder& decoder) {
  if (decoder.take("init")) {
    decoder.sink(Type::b64);
    take_barrier(decoder, Ordering::weak);
    decoder.source(Type::u32);
    decoder.set_handler(run<initialise, AccessKind::write>);
  } else if (decoder.take("inval")) {
    decoder.sink(Type::b64);
    take_barrier(decoder, Ordering::weak);
    decoder.literal(Type::u32, 0);
    decoder.meaning().trait = Trait::ends_mbarrier;
    decoder.set_handler(run<invalidate, AccessKind::write>);
  } else if (decoder.take("arrive")) {
    decode_arrival(decoder, run<arrive_once, AccessKind::atomic>);
  } else if (decoder.take("arrive_drop")) {
    decode_arrival(decoder, run<arrive_and_drop, AccessKind::atomic>);
  } else if (decoder.take_one_of({"test_wait", "try_wait"})) {
    decode_wait(decoder);
  } else if (decoder.take("pending_count") && decoder.take("b64")) {
    per_lane<pending_count>(decoder);
  } else {
    decoder.unsupported();
  }
}

constexpr std::array opcodes{Opcode{"mbarrier", decode_mbarrier}};

}  // namespace

Family mbarrier_family() { return opcodes; }

void decode_arrival_of_copies(Decoder& decoder) {
  if (!decoder.take("arrive")) decoder.unsupported();
  decoder.sink(Type::b64);
  take_barrier(decoder, Ordering::release);
  decoder.literal(Type::u32, decoder.take("noinc") ? 1 : 0);
  decoder.set_handler(arrive_after_copies);
}

}  // namespace warpsim::machine
