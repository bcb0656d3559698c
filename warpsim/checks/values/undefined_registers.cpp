#include "checks/values/undefined_registers.h"

#include <algorithm>
#include <array>
#include <utility>

namespace warpsim::checks {
namespace {

using Role = RegisterUse::Role;

constexpr std::uint64_t all_bits = ~std::uint64_t{0};

std::uint64_t bits_of(Width width) {
  if (width == Width::predicate) return 1;
  return width == Width::word ? 0xffffffff : all_bits;
}

struct Source {
  Taint taint;
  std::uint64_t value = 0;
};

Taint result_of(Dataflow flow, std::span<const Source> sources) {
  Taint all;
  for (const Source& source : sources) all |= source.taint;
  switch (flow) {
    case Dataflow::selects:
      if (sources[2].taint.bits != 0) return {all_bits, sources[2].taint.cause};
      return sources[sources[2].value != 0 ? 0 : 1].taint;
    case Dataflow::ands:
    case Dataflow::ors:
      for (const Source& source : sources) {
        all.bits &= source.taint.bits |
                    (flow == Dataflow::ands ? source.value : ~source.value);
      }
      return all;
    case Dataflow::xors:
      return all;
    case Dataflow::adds:
    case Dataflow::subtracts:
    case Dataflow::multiplies:
      return {all.bits | -all.bits, all.cause};
    default:
      return {all_bits, all.cause};
  }
}

/// For an instruction that only moves bits: how many of its sources are data.
unsigned data_sources(Dataflow flow) {
  if (flow == Dataflow::copies) return near_operands;
  if (flow == Dataflow::converts || flow == Dataflow::shifts) return 1;
  return flow == Dataflow::interleaves ? 2 : 0;
}

void set_bits(const Registers& registers, Operand operand, unsigned lane,
              std::uint64_t bits) {
  if (operand.width == Width::predicate) {
    registers.set_predicate(operand, bits != 0 ? all_lanes : 0, lane_bit(lane));
  } else if (operand.width == Width::word) {
    registers.set<std::uint32_t>(operand, lane, bits);
  } else {
    registers.set<std::uint64_t>(operand, lane, bits);
  }
}

}  // namespace

void UndefinedRegisters::reset() {
  if (std::exchange(tainted_count_, 0) != 0) std::ranges::fill(lanes_, 0);
}

void UndefinedRegisters::set_lanes(std::uint32_t number, LaneMask lanes) {
  tainted_count_ += (lanes != 0 ? 1 : 0) - (lanes_[number] != 0 ? 1 : 0);
  lanes_[number] = lanes;
}

void UndefinedRegisters::set(const RegisterUse& use, unsigned lane,
                             Taint taint) {
  if (use.number == RegisterUse::literal) return;
  taint.bits &= bits_of(use.operand.width);
  if (use.number >= lanes_.size()) {
    lanes_.resize(use.number + 1);
    taints_.resize(use.number + 1);
  }
  taints_[use.number][lane] = taint;
  const LaneMask others = lanes_[use.number] & ~lane_bit(lane);
  set_lanes(use.number, others | (taint.bits != 0 ? lane_bit(lane) : 0));
}

void UndefinedRegisters::define_results(const InstructionInfo& info,
                                        LaneMask lanes) {
  for (const RegisterUse& use : info.registers) {
    if (use.role == Role::destination && (tainted_lanes(use) & lanes) != 0) {
      set_lanes(use.number, lanes_[use.number] & ~lanes);
    }
  }
}

void UndefinedRegisters::propagate(const Site& site) {
  const InstructionInfo& info = *site.instruction->info;
  LaneMask lanes = 0;
  for (const RegisterUse& use : info.registers) {
    if (use.role == Role::source) lanes |= tainted_lanes(use) & site.lanes;
  }
  define_results(info, site.lanes & ~lanes);
  if (lanes == 0) return;
  const Dataflow flow = info.meaning.flow;
  if (const unsigned data = data_sources(flow))
    return propagate_move(site, lanes, data);

  std::vector<Source> sources;
  for (const unsigned lane : EachLane(lanes)) {
    sources.clear();
    for (const RegisterUse& use : info.registers) {
      if (use.role != Role::source) continue;
      sources.push_back(
          {get(use, lane), site.frame->registers.bits(use.operand, lane)});
    }
    const Taint result = result_of(flow, sources);
    for (const RegisterUse& use : info.registers) {
      if (use.role != Role::destination) continue;
      const bool is_flag = use.operand.width == Width::predicate;
      set(use, lane,
          is_flag && flow <= Dataflow::multiplies
              ? Taint{all_bits, result.cause}
              : result);
    }
  }
}

// Runs the instruction's own handler with the undefined bits in place of the
// data. So shifts, permutations and packing are exact, with no second account
// of what each does.
void UndefinedRegisters::propagate_move(const Site& site, LaneMask lanes,
                                        unsigned data_sources) {
  const std::vector<RegisterUse>& uses = site.instruction->info->registers;
  std::array<RegisterRow, 2 * near_operands> rows{};
  Registers scratch(rows.front().bytes.data(), nullptr);
  Instruction twin = *site.instruction;
  PerLane<Taint> data{};
  PerLane<Taint> control{};

  unsigned source_index = 0;
  for (std::size_t i = 0; i < uses.size() && uses[i].role != Role::guard; ++i) {
    twin.operands[i] = {static_cast<std::uint32_t>(2 * i * sizeof(RegisterRow)),
                        Bank::frame, uses[i].operand.width};
    if (uses[i].role == Role::destination) continue;
    const bool is_data = source_index++ < data_sources;
    for (const unsigned lane : EachLane(lanes)) {
      const Taint taint = get(uses[i], lane);
      (is_data ? data : control)[lane] |= taint;
      set_bits(scratch, twin.operands[i], lane,
               is_data ? taint.bits
                       : site.frame->registers.bits(uses[i].operand, lane));
    }
  }
  twin.run(scratch, twin, lanes);

  for (std::size_t i = 0; i < uses.size(); ++i) {
    if (uses[i].role != Role::destination) continue;
    for (const unsigned lane : EachLane(lanes)) {
      set(uses[i], lane,
          control[lane].bits != 0
              ? Taint{all_bits, control[lane].cause}
              : Taint{scratch.bits(twin.operands[i], lane), data[lane].cause});
    }
  }
}

}  // namespace warpsim::checks
