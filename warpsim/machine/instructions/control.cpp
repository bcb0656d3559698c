// Branches, exits and pauses.
#include <algorithm>
#include <array>
#include <string>

#include "machine/decoding/function_builder.h"
#include "machine/execution/warp.h"
#include "machine/instructions/families.h"
#include "machine/names.h"

namespace warpsim::machine {
namespace {

const ptx::Label& label_named(Decoder& decoder, std::string_view name) {
  const Binding* binding = decoder.builder().find(name, Binding::Kind::label);
  if (binding == nullptr) {
    decoder.unsupported("there is no label '" + std::string(name) + "'");
  }
  return *binding->label;
}

void branch(Registers& registers, const Instruction& instruction,
            LaneMask taken) {
  Warp& warp = warp_of(registers);
  if (warp.observer != nullptr) {
    warp.observer->on_branch(warp.site(instruction, warp.paths.current().lanes),
                             taken);
  }
  if (taken != 0) warp.jump(taken, instruction.target);
}

void decode_bra(Decoder& decoder) {
  decoder.take("uni");
  const ptx::Label& label = label_named(decoder, decoder.take_operand().name);
  decoder.branches_to({label.instruction});
  mark_moves_lanes(decoder);
  decoder.instruction().branches = true;
  decoder.set_handler(branch);
}

void branch_by_index(Registers& registers, const Instruction& instruction,
                     LaneMask active) {
  Warp& warp = warp_of(registers);
  const Site site = warp.site(instruction, active);
  const auto* indices = warp.lanes<std::uint32_t>(instruction.operands[0]);
  const BranchTarget* targets =
      &warp.frame().function->branch_targets[instruction.immediate];
  for (LaneMask rest = active; rest != 0;) {
    const std::uint32_t index = indices[first_lane(rest)];
    const LaneMask lanes = lanes_where(
        rest, [&](unsigned lane) { return indices[lane] == index; });
    if (index >= instruction.mode) {
      warp.abort(FaultKind::invalid_pc, "a branch past the end of its table",
                 instruction, lanes);
    }
    if (rest == active && warp.observer != nullptr) {
      warp.observer->on_branch(site, lanes);
    }
    warp.jump(lanes, targets[index]);
    rest &= ~lanes;
  }
}

void decode_brx(Decoder& decoder) {
  decoder.take("uni");
  if (!decoder.take("idx")) decoder.unsupported();
  decoder.source(Type::u32);
  const ptx::Label& table = label_named(decoder, decoder.take_operand().name);
  if (table.targets.empty()) decoder.unsupported("it needs a list of targets");
  std::vector<std::uint32_t> targets;
  targets.reserve(table.targets.size());
  for (const std::string_view name : table.targets) {
    targets.push_back(label_named(decoder, name).instruction);
  }
  decoder.set_mode(static_cast<std::uint32_t>(targets.size()));
  decoder.branches_to(std::move(targets));
  mark_moves_lanes(decoder);
  decoder.set_handler(branch_by_index);
}

void trap(Registers& registers, const Instruction& instruction,
          LaneMask active) {
  warp_of(registers).abort(FaultKind::trap, "a trap instruction", instruction,
                           active);
}

void decode_trap(Decoder& decoder) {
  decoder.branches_to({});
  decoder.set_handler(trap);
}

void nanosleep(Registers& registers, const Instruction& instruction,
               LaneMask active) {
  constexpr std::uint32_t longest = 1'000'000;  // PTX's limit.
  std::uint32_t duration = 0;
  for (const unsigned lane : EachLane(active)) {
    duration = std::max(
        duration, registers.get<std::uint32_t>(instruction.operands[0], lane));
  }
  warp_of(registers).sleep(std::min(duration, longest));
}

void decode_nanosleep(Decoder& decoder) {
  if (!decoder.take("u32")) decoder.unsupported();
  decoder.source(Type::u32);
  decoder.instruction().ends_run = true;
  decoder.set_handler(nanosleep);
}

void decode_pmevent(Decoder& decoder) {
  decoder.take("mask");
  decoder.take_integer();
  decoder.set_handler(do_nothing);  // It only signals to a profiler.
}

// A stream's grids never overlap here, so one is always done before the next.
void decode_griddepcontrol(Decoder& decoder) {
  if (!decoder.take_one_of({"wait", "launch_dependents"}))
    decoder.unsupported();
  decoder.set_handler(do_nothing);
}

constexpr std::array opcodes{
    Opcode{"bra", decode_bra, Dataflow::jumps},
    Opcode{"brx", decode_brx, Dataflow::jumps},
    Opcode{"trap", decode_trap},
    Opcode{"brkpt", decode_trap},  // As with no debugger attached.
    Opcode{"nanosleep", decode_nanosleep},
    Opcode{"griddepcontrol", decode_griddepcontrol},
    Opcode{"pmevent", decode_pmevent},
};

}  // namespace

Family control_family() { return opcodes; }

void run_refused(Registers& registers, const Instruction& instruction,
                 LaneMask active) {
  const Warp& warp = warp_of(registers);
  std::string message = "the instruction '" +
                        on_one_line(instruction.info->text) +
                        "' is not supported";
  const auto& why = warp.frame().function->refusals[instruction.immediate];
  if (!why.empty()) message += ": " + why;
  warp.abort(FaultKind::unsupported, message, instruction, active);
}

}  // namespace warpsim::machine
