#include "machine/decoding/function_builder.h"

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "machine/decoder.h"
#include "machine/decoding/kernel_builder.h"
#include "machine/decoding/register_allocation.h"
#include "machine/instructions/families.h"

namespace warpsim::machine {
namespace {

using Role = RegisterUse::Role;

const Opcode* find_opcode(std::string_view name) {
  static const auto opcodes = [] {
    std::unordered_map<std::string_view, const Opcode*> table;
    for (const auto families : {machine_families(), arithmetic_families()}) {
      for (const Family family : families) {
        for (const Opcode& opcode : family) table.emplace(opcode.name, &opcode);
      }
    }
    return table;
  }();
  const auto found = opcodes.find(name);
  return found == opcodes.end() ? nullptr : found->second;
}

}  // namespace

FunctionBuilder::FunctionBuilder(KernelBuilder& kernel, FunctionRef source,
                                 const ptx::Body& body, Function& function)
    : kernel_(kernel),
      source_(source),
      body_(body),
      function_(function),
      names_(body),
      carry_flag_(names_.new_register(Width::predicate)) {}

void FunctionBuilder::build() {
  function_.name = source_.syntax->name;
  declare_parameters();
  declare_variables();
  declare_variadic_parameter();
  find_places();

  // Where each PTX instruction's first decoded part lies.
  std::vector<std::uint32_t> starts;
  function_.code.reserve(body_.instructions.size() + 1);
  const auto decode_next = [&](const ptx::Instruction& syntax) {
    starts.push_back(static_cast<std::uint32_t>(function_.code.size()));
    decode(syntax);
  };
  for (const ptx::Instruction& syntax : body_.instructions) decode_next(syntax);
  ptx::Instruction final_return;
  final_return.text = final_return.opcode = "ret";
  decode_next(final_return);
  current_ = nullptr;

  for (Flow& flow : function_.flows) {
    for (std::uint32_t& target : flow.targets) target = starts[target];
  }
  const ControlFlow flow(function_.flows);
  link_branches(flow);
  allocate_registers(function_, names_.widths(), flow);
}

Kernel& FunctionBuilder::kernel() const { return kernel_.kernel(); }

const Binding* FunctionBuilder::find(std::string_view name,
                                     Binding::Kind kind) {
  const Binding* binding = names_.find(current_->scope, name);
  return binding != nullptr && binding->kind == kind ? binding : nullptr;
}

std::optional<Symbol> FunctionBuilder::find_variable(std::string_view name) {
  if (const Binding* binding = find(name, Binding::Kind::variable)) {
    return binding->symbol;
  }
  if (name.starts_with('%')) return std::nullopt;
  if (const Symbol* symbol = module().variable(name)) return *symbol;
  if (const ptx::Variable* shared = module().shared_variable(name)) {
    return Symbol{name, Space::shared, kernel_.shared_address(*shared),
                  shared->size};
  }
  return std::nullopt;
}

Operand FunctionBuilder::constant(Width width, std::uint64_t bits) {
  if (width == Width::predicate) bits = bits != 0 ? all_lanes : 0;
  if (width == Width::word) bits = static_cast<std::uint32_t>(bits);
  const auto [entry, is_new] = constants_.try_emplace({width, bits});
  if (!is_new) return entry->second;

  std::vector<RegisterRow>& rows = function_.constants;
  entry->second = {
      static_cast<std::uint32_t>(rows.size() * sizeof(RegisterRow)),
      Bank::constants, width};
  const std::size_t size = width == Width::double_word ? 8 : 4;
  RegisterRow row{};
  for (std::size_t at = 0; at < row.bytes.size(); at += size) {
    std::memcpy(&row.bytes[at], &bits, size);
  }
  rows.insert(rows.end(), size / 4, row);
  return entry->second;
}

void FunctionBuilder::add(const Instruction& instruction,
                          std::vector<RegisterUse> uses, Meaning meaning,
                          Flow flow) {
  InstructionInfo& info = function_.infos.emplace_back();
  info.text = current_->text;
  info.opcode = current_->opcode;
  info.ptx_line = current_->line;
  if (current_->location != ptx::none) {
    info.place = &function_.places[current_->location];
  }
  info.meaning = meaning;
  info.registers = std::move(uses);
  function_.code.emplace_back(instruction).info = &info;
  guard_last(instruction);
  flow.falls_through = flow.falls_through || instruction.guarded;
  function_.flows.push_back(std::move(flow));
}

void FunctionBuilder::add_synthetic(Handler handler, Operand to,
                                    std::optional<Operand> from,
                                    std::uint64_t immediate) {
  std::vector<RegisterUse> uses{{.role = Role::destination, .operand = to}};
  if (from) uses.push_back({.role = Role::source, .operand = *from});
  Instruction instruction;
  instruction.run = handler;
  instruction.operands = {to, from.value_or(Operand{})};
  instruction.immediate = immediate;
  add(instruction, std::move(uses), {.flow = Dataflow::copies});
  function_.infos.back().opcode = "mov";
  function_.infos.back().synthetic = true;
}

void FunctionBuilder::guard_last(const Instruction& like) {
  if (!like.guarded) return;
  function_.code.back().guarded = true;
  function_.infos.back().registers.push_back(
      {Role::guard, RegisterUse::literal, like.guard});
}

void FunctionBuilder::declare_parameters() {
  if (is_kernel()) {
    for (const Symbol& symbol : kernel().parameters) {
      names_.declare_variable(0, symbol);
    }
    return;
  }
  // Those in registers stay undeclared, so that using one is refused.
  const auto declare_all = [&](const std::vector<ptx::Variable>& variables,
                               std::vector<Symbol>& symbols) {
    for (const ptx::Variable& variable : variables) {
      if (variable.space != Space::param || variable.size == 0) continue;
      symbols.push_back(declare_local(0, variable, function_.local_bytes));
    }
  };
  declare_all(source_.syntax->results, function_.results);
  declare_all(source_.syntax->parameters, function_.parameters);
}

// It has no size and lies at the frame's end, which each call moves to suit.
void FunctionBuilder::declare_variadic_parameter() {
  const std::vector<ptx::Variable>& parameters = source_.syntax->parameters;
  if (is_kernel() || parameters.empty() || parameters.back().size != 0) return;
  function_.parameters.push_back(
      declare_local(0, parameters.back(), function_.local_bytes));
}

// Arguments come last in the frame, where scopes side by side share the space.
void FunctionBuilder::declare_variables() {
  const auto count = static_cast<std::uint32_t>(body_.scopes.size());
  for (std::uint32_t scope = 0; scope < count; ++scope) {
    for (const ptx::Variable& variable : body_.scopes[scope].variables) {
      declare(scope, variable, function_.local_bytes);
    }
  }
  std::vector<std::uint32_t> ends(count, function_.local_bytes);
  for (std::uint32_t scope = 0; scope < count; ++scope) {
    if (scope > 0) ends[scope] = ends[body_.scopes[scope].parent];
    for (const ptx::Variable& variable : body_.scopes[scope].variables) {
      if (variable.space == Space::param) {
        declare_local(scope, variable, ends[scope]);
      }
    }
  }
  function_.local_bytes = std::ranges::max(ends);
}

void FunctionBuilder::declare(std::uint32_t scope,
                              const ptx::Variable& variable,
                              std::uint32_t& local_end) {
  switch (variable.space) {
    case Space::reg:
      if (variable.vector == 1) names_.declare_register(scope, variable);
      break;
    case Space::local:
      function_.locals.push_back(declare_local(scope, variable, local_end));
      break;
    case Space::shared:
      names_.declare_variable(
          scope, {variable.name, Space::shared,
                  kernel_.shared_address(variable), variable.size});
      break;
    case Space::global:
    case Space::constant:
      names_.declare_variable(scope, module().inner_variable(variable));
      break;
    default:
      break;
  }
}

Symbol FunctionBuilder::declare_local(std::uint32_t scope,
                                      const ptx::Variable& variable,
                                      std::uint32_t& end) {
  Symbol symbol = lay_out(variable, end, max_local_bytes, *source_.syntax);
  symbol.space = Space::local;
  function_.local_alignment =
      std::max(function_.local_alignment, variable.alignment);
  names_.declare_variable(scope, symbol);
  return symbol;
}

void FunctionBuilder::find_places() {
  const SourcePlace* last_of_user = nullptr;
  for (const ptx::Location& location : body_.locations) {
    SourcePlace place = module().place_in_file(location.file);
    place.line = location.line;
    place.column = location.column;
    if (location.inlined_at != ptx::none) {
      place.inlined_at = &function_.places[location.inlined_at];
    } else if (place.in_library) {
      // -G does not say where it inlined a header's code: just after that line.
      place.inlined_at = last_of_user;
    }
    function_.places.push_back(place);
    if (!place.in_library && !function_.places.front().in_library) {
      last_of_user = &function_.places.back();
    }
  }
}

void FunctionBuilder::decode(const ptx::Instruction& syntax) {
  current_ = &syntax;
  try {
    const Opcode* opcode = find_opcode(syntax.opcode);
    if (opcode == nullptr) throw Refusal{};
    Decoder decoder(*this, syntax);
    (*opcode)(decoder);
    decoder.finish();
  } catch (const Refusal& refusal) {
    refuse(refusal.why);
  }
}

// Library code is full of paths that never run, so only running this is fatal.
void FunctionBuilder::refuse(const std::string& why) {
  Instruction instruction;
  instruction.run = run_refused;
  instruction.immediate = function_.refusals.size();
  function_.refusals.push_back(why);
  add(instruction, {});
}

void FunctionBuilder::link_branches(const ControlFlow& flow) {
  for (std::uint32_t i = 0; i < function_.flows.size(); ++i) {
    Instruction& instruction = function_.code[i];
    function_.positions.push_back(flow.position(i));
    if (i + 1 < function_.flows.size())
      instruction.rank_of_next = flow.rank(i, i + 1);
    if (function_.flows[i].targets.empty()) continue;
    instruction.immediate = function_.branch_targets.size();
    for (const std::uint32_t target : function_.flows[i].targets) {
      function_.branch_targets.push_back(
          {&function_.code[target], flow.rank(i, target)});
    }
    instruction.target = function_.branch_targets[instruction.immediate];
  }
  for (const BasicBlock& block : flow.blocks()) {
    function_.code[block.last].ends_run = true;
  }
}

}  // namespace warpsim::machine
