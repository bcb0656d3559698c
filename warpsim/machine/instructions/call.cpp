// Calls, returns and the stack. Arguments and results pass through local
// memory.
#include <algorithm>
#include <array>
#include <cstring>
#include <string>

#include "machine/decoding/function_builder.h"
#include "machine/execution/warp.h"
#include "machine/instructions/families.h"
#include "machine/names.h"
#include "machine/windows.h"

namespace warpsim::machine {
namespace {

// The variables of one frame.
struct Variables {
  const CallFrame& frame;
  const std::vector<Symbol>& symbols;
};

void pass(Warp& warp, const Site& site, Variables from, Variables to) {
  const std::size_t count = std::min(from.symbols.size(), to.symbols.size());
  for (std::size_t i = 0; i < count; ++i) {
    const Symbol& source = from.symbols[i];
    const Symbol& target = to.symbols[i];
    const std::uint64_t room = target.size != 0 ? target.size : source.size;
    const LocalCopy copy{
        site,
        static_cast<std::uint32_t>(from.frame.local_base + source.address),
        static_cast<std::uint32_t>(to.frame.local_base + target.address),
        static_cast<std::uint32_t>(std::min(source.size, room))};
    const auto copy_lanes = [&](auto size) {
      for (const unsigned lane : EachLane(site.lanes)) {
        std::byte* local = warp.stack.local(lane);
        std::memcpy(local + copy.to, local + copy.from, size);
      }
    };
    // A constant size makes each copy one move.
    if (copy.size == 4) {
      copy_lanes(std::integral_constant<std::size_t, 4>{});
    } else if (copy.size == 8) {
      copy_lanes(std::integral_constant<std::size_t, 8>{});
    } else if (copy.size > 0) {
      copy_lanes(copy.size);
    }
    if (warp.observer != nullptr) warp.observer->on_local_copy(copy);
  }
}

[[noreturn]] void overflow(const Warp& warp, const Instruction& instruction,
                           LaneMask lanes, const std::string& how = "") {
  warp.abort(FaultKind::stack_overflow, "a stack overflow" + how, instruction,
             lanes);
}

// Only ptxas knows which registers a call saves, so this counts what is sure:
// the callee's arrays and the address to return to.
void charge_stack(const Warp& warp, const Site& site, CallFrame& callee) {
  constexpr std::uint32_t return_address_bytes = 8;
  callee.least_stack_bytes += return_address_bytes;
  for (const Symbol& local : callee.function->locals) {
    callee.least_stack_bytes += static_cast<std::uint32_t>(local.size);
  }
  const std::uint32_t limit = warp.grid().stack_limit;
  if (callee.least_stack_bytes <= limit) return;
  std::uint32_t calls = 1;
  for (const CallFrame* frame = callee.parent; frame->parent != nullptr;
       frame = frame->parent) {
    ++calls;
    if (frame->function == callee.function &&
        callee.least_stack_bytes - frame->least_stack_bytes > limit) {
      overflow(warp, *site.instruction, site.lanes,
               ": " + std::to_string(calls) +
                   " nested calls need more than the limit of " +
                   std::to_string(limit) + " bytes");
    }
  }
}

// What a call passes in place of a function's "...".
std::uint64_t variadic_bytes(const Function& function,
                             const std::vector<Symbol>& arguments) {
  const std::size_t count = function.parameters.size();
  const bool is_variadic = count > 0 && function.parameters.back().size == 0;
  return is_variadic && arguments.size() >= count ? arguments[count - 1].size
                                                  : 0;
}

void enter(Warp& warp, const Instruction& instruction, LaneMask lanes,
           const Function& function) {
  const Site site = warp.site(instruction, lanes);
  CallFrame& caller = warp.frame();
  CallFrame* callee = warp.paths.current().depth < max_call_depth
                          ? warp.stack.push(function, &caller, lanes)
                          : nullptr;
  if (callee == nullptr) overflow(warp, instruction, lanes);
  charge_stack(warp, site, *callee);
  const std::vector<Symbol>& arguments =
      caller.function->calls[instruction.immediate].arguments;
  const std::uint64_t extra = variadic_bytes(function, arguments);
  if (extra != 0 && !warp.stack.extend(*callee, callee->local_end + extra)) {
    overflow(warp, instruction, lanes);
  }
  callee->call = &instruction;
  if (warp.observer != nullptr) warp.observer->on_call(site, *callee);
  if (extra != 0 && warp.observer != nullptr) {
    const auto size = static_cast<std::uint32_t>(extra);
    const Site entry{&warp, callee, function.code.data(), lanes};
    warp.observer->on_stack_allocate(entry, callee->local_end - size, size);
  }
  pass(warp, site, {caller, arguments}, {*callee, function.parameters});

  Path& path = warp.paths.split(lanes);
  path.frame = callee;
  path.next = function.code.data();
  path.rank = 0;
  ++path.depth;
}

void call_directly(Registers& registers, const Instruction& instruction,
                   LaneMask active) {
  Warp& warp = warp_of(registers);
  enter(warp, instruction, active,
        *warp.frame().function->calls[instruction.immediate].callee);
}

void call_through_pointer(Registers& registers, const Instruction& instruction,
                          LaneMask active) {
  Warp& warp = warp_of(registers);
  const Kernel& kernel = *warp.grid().kernel;
  const auto* pointers = warp.lanes<std::uintptr_t>(instruction.operands[0]);
  for (LaneMask rest = active; rest != 0;) {
    const std::uint64_t pointer = pointers[first_lane(rest)];
    const LaneMask lanes = lanes_where(
        rest, [&](unsigned lane) { return pointers[lane] == pointer; });
    const auto callee = kernel.functions.find(pointer);
    if (callee == kernel.functions.end() || &callee->second == kernel.entry) {
      warp.abort(FaultKind::invalid_pc,
                 "a call through a pointer to no device function", instruction,
                 lanes);
    }
    enter(warp, instruction, lanes, callee->second);
    rest &= ~lanes;
  }
}

std::vector<Symbol> take_list(Decoder& decoder) {
  std::vector<Symbol> symbols;
  const ptx::Operand* list = decoder.peek();
  if (list == nullptr || list->kind != ptx::Operand::Kind::list) return symbols;
  for (const ptx::Operand& element : decoder.take_operand().elements) {
    const auto symbol = decoder.builder().find_variable(element.name);
    if (!symbol || symbol->space != Space::local) {
      decoder.unsupported("arguments and results must be .param variables");
    }
    symbols.push_back(*symbol);
  }
  return symbols;
}

void decode_callee(Decoder& decoder, CallSite& call) {
  FunctionBuilder& builder = decoder.builder();
  const std::string_view name = decoder.take_operand().name;
  const FunctionRef callee = builder.module().function(name);
  if (callee.syntax != nullptr && !callee.syntax->is_kernel) {
    call.callee = &builder.kernel().functions.at(callee.pointer());
    decoder.set_handler(call_directly);
    return;
  }
  const Handler handler = system_call_handler(name);
  if (handler == nullptr) {
    decoder.unsupported("the binary has no PTX for " + demangled(name));
  }
  if (name == "vprintf") builder.kernel().calls_printf = true;
  decoder.instruction().shows_order = true;
  decoder.set_handler(handler);
}

void decode_call(Decoder& decoder) {
  decoder.take("uni");
  decoder.meaning().trait = Trait::calls;
  CallSite call;
  call.results = take_list(decoder);
  const bool through_pointer =
      decoder.peek() != nullptr &&
      decoder.builder().find(decoder.peek()->name, Binding::Kind::reg) !=
          nullptr;
  if (through_pointer) {
    decoder.source(pointer_type);
    decoder.set_handler(call_through_pointer);
  } else {
    decode_callee(decoder, call);
  }
  call.arguments = take_list(decoder);
  if (through_pointer) decoder.take_operand();  // Its prototype.

  std::vector<CallSite>& calls = decoder.builder().function().calls;
  decoder.instruction().immediate = calls.size();
  calls.push_back(std::move(call));
  mark_moves_lanes(decoder);
}

void exit_lanes(Registers& registers, const Instruction& instruction,
                LaneMask active) {
  warp_of(registers).exit(instruction, active);
}

void return_lanes(Registers& registers, const Instruction& instruction,
                  LaneMask active) {
  Warp& warp = warp_of(registers);
  const Site site = warp.site(instruction, active);
  CallFrame& callee = warp.frame();
  CallFrame& caller = *callee.parent;
  pass(warp, site, {callee, callee.function->results},
       {caller, caller.function->calls[callee.call->immediate].results});
  if (warp.observer != nullptr) warp.observer->on_return(site);

  Path& path = warp.paths.split(active);
  path.frame = &caller;
  path.next = callee.call + 1;
  path.rank = callee.call->rank_of_next;
  --path.depth;
  warp.stack.leave(callee, active);
}

void decode_exit(Decoder& decoder) {
  decoder.branches_to({});
  mark_moves_lanes(decoder);
  decoder.set_handler(exit_lanes);
}

void decode_ret(Decoder& decoder) {
  decoder.take("uni");
  decode_exit(decoder);
  if (!decoder.builder().is_kernel()) decoder.set_handler(return_lanes);
}

// The lanes of a frame share its end, so all get what the greediest asks for.
void allocate_on_stack(Registers& registers, const Instruction& instruction,
                       LaneMask active) {
  Warp& warp = warp_of(registers);
  std::uint64_t size = 0;
  for (const unsigned lane : EachLane(active)) {
    size =
        std::max(size, warp.get<std::uint64_t>(instruction.operands[1], lane));
  }
  const std::uint64_t address =
      align_up(warp.frame().local_end, instruction.immediate);
  if (size > max_stack_bytes ||
      !warp.stack.extend(warp.frame(), address + size)) {
    overflow(warp, instruction, active);
  }
  for (const unsigned lane : EachLane(active)) {
    warp.set(instruction.operands[0], lane, address);
  }
  if (warp.observer != nullptr) {
    warp.observer->on_stack_allocate(warp.site(instruction, active),
                                     static_cast<std::uint32_t>(address),
                                     static_cast<std::uint32_t>(size));
  }
}

void decode_alloca(Decoder& decoder) {
  if (!decoder.take("u64")) decoder.unsupported("addresses have 64 bits");
  decoder.destination(Type::u64);
  decoder.source(Type::u64);
  const std::uint64_t alignment =
      decoder.operands_left() > 0 ? decoder.take_integer() : 8;
  if (!std::has_single_bit(alignment) || alignment > max_stack_bytes) {
    decoder.unsupported("its alignment is out of range");
  }
  decoder.instruction().immediate = alignment;
  decoder.set_handler(allocate_on_stack);
}

void save_stack(Registers& registers, const Instruction& instruction,
                LaneMask active) {
  const std::uint64_t end = warp_of(registers).frame().local_end;
  for (const unsigned lane : EachLane(active)) {
    registers.set(instruction.operands[0], lane, end);
  }
}

// While other lanes are in the frame they may still need the space.
void restore_stack(Registers& registers, const Instruction& instruction,
                   LaneMask active) {
  Warp& warp = warp_of(registers);
  CallFrame& frame = warp.frame();
  if (active != (frame.lanes & warp.live)) return;
  std::uint64_t end = frame.local_base + frame.function->local_bytes;
  for (const unsigned lane : EachLane(active)) {
    end = std::max(end, warp.get<std::uint64_t>(instruction.operands[0], lane));
  }
  if (end < frame.local_end) frame.local_end = static_cast<std::uint32_t>(end);
}

void decode_stacksave(Decoder& decoder) {
  if (!decoder.take("u64")) decoder.unsupported("addresses have 64 bits");
  decoder.destination(Type::u64);
  decoder.set_handler(save_stack);
}

void decode_stackrestore(Decoder& decoder) {
  if (!decoder.take("u64")) decoder.unsupported("addresses have 64 bits");
  decoder.source(Type::u64);
  decoder.set_handler(restore_stack);
}

constexpr std::array opcodes{
    Opcode{"call", decode_call, Dataflow::jumps},
    Opcode{"ret", decode_ret},
    Opcode{"exit", decode_exit},
    Opcode{"alloca", decode_alloca},
    Opcode{"stacksave", decode_stacksave},
    Opcode{"stackrestore", decode_stackrestore},
};

}  // namespace

Family call_family() { return opcodes; }

}  // namespace warpsim::machine
