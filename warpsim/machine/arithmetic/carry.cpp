// Extended-precision integer arithmetic, through the carry flag.
//
// The GPU subtracts by adding the complement and one, so after a subtraction
// the flag is set if nothing was borrowed. nvcc's 128-bit division relies on
// it.

#include "machine/arithmetic/families.h"

namespace warpsim::machine::arithmetic {
namespace {

enum class Operation : std::uint8_t { add, subtract, mad_low, mad_high };

// Every form has all of these; literals and sinks stand for those it lacks.
enum Slot : std::uint8_t { result, carry_out, a, b, c, carry_in };

template <class T>
void run_chain(Registers& registers, const Instruction& instruction,
               LaneMask active) {
  using Word = Storage<T>;
  using Product = std::conditional_t<std::is_signed_v<T>, s128, u128>;
  const auto& operands = instruction.operands;
  const LaneMask incoming = registers.predicate(operands[carry_in]);
  LaneMask outgoing = 0;
  for (const unsigned lane : EachLane(active)) {
    const T x = registers.get<T>(operands[a], lane);
    const T y = registers.get<T>(operands[b], lane);
    const u128 z = registers.get<Word>(operands[c], lane);
    const u128 carry = has_lane(incoming, lane) ? 1 : 0;
    u128 sum = 0;
    switch (static_cast<Operation>(instruction.mode)) {
      case Operation::add:
        sum = u128{to_storage(x)} + to_storage(y) + carry;
        break;
      case Operation::subtract:
        sum = u128{to_storage(x)} + ~to_storage(y) + carry;
        break;
      case Operation::mad_low:
        sum = z + static_cast<Word>(Product{x} * y) + carry;
        break;
      case Operation::mad_high:
        sum = z + static_cast<Word>(Product{x} * y >> bits_in<T>) + carry;
        break;
    }
    registers.set(operands[result], lane, static_cast<Word>(sum));
    if (sum >> bits_in<T> != 0) outgoing |= lane_bit(lane);
  }
  registers.set_predicate(operands[carry_out], outgoing, active);
}

void decode_chain(Decoder& decoder, bool reads_carry, bool writes_carry) {
  const bool multiplies = decoder.opcode().starts_with("mad");
  Operation operation = decoder.opcode().starts_with("sub")
                            ? Operation::subtract
                            : Operation::add;
  if (multiplies) {
    operation = take_required(decoder, {"lo", "hi"}) == 1 ? Operation::mad_high
                                                          : Operation::mad_low;
  }
  decoder.set_mode(static_cast<u32>(operation));

  const Type type = decoder.take_type();
  with_long_integer(decoder, type,
                    [&]<class T>(T) { decoder.set_handler(run_chain<T>); });
  decoder.destination(type);
  writes_carry ? decoder.carry_destination() : decoder.sink(Type::pred);
  decoder.source(type);
  decoder.source(type);
  multiplies ? decoder.source(type) : decoder.literal(type, 0);
  if (reads_carry) return decoder.carry_source();
  decoder.literal(Type::pred, operation == Operation::subtract ? 1 : 0);
}

void decode_carry_in(Decoder& decoder) {
  decode_chain(decoder, true, decoder.take("cc"));
}

constexpr Opcode opcodes[] = {
    {"addc", decode_carry_in},
    {"subc", decode_carry_in},
    {"madc", decode_carry_in},
};

}  // namespace

void decode_carry_out(Decoder& decoder) { decode_chain(decoder, false, true); }

Family carry_family() { return opcodes; }

}  // namespace warpsim::machine::arithmetic
