#include "machine/decoding/kernel_builder.h"

#include <algorithm>
#include <string>

#include "machine/decoding/function_builder.h"
#include "machine/windows.h"
#include "ptx/parser.h"

namespace warpsim::machine {
namespace {

// Such a call names its prototype or its targets after the arguments.
bool is_indirect_call(const ptx::Instruction& instruction) {
  const auto is_name = [](const ptx::Operand& operand) {
    return operand.kind == ptx::Operand::Kind::name;
  };
  return instruction.opcode == "call" &&
         std::ranges::count_if(instruction.operands, is_name) > 1;
}

bool is_dynamic(const ptx::Variable* variable) { return variable->size == 0; }

}  // namespace

Symbol lay_out(const ptx::Variable& variable, std::uint32_t& end,
               std::uint32_t limit, const ptx::Function& owner) {
  const std::uint64_t address = align_up(end, variable.alignment);
  if (address + variable.size > limit) {
    throw ptx::SyntaxError(
        owner.body_line, std::string(owner.name) + " needs more than " +
                             std::to_string(limit) + " bytes of " +
                             std::string(name_of(variable.space)) + " memory");
  }
  end = static_cast<std::uint32_t>(address + variable.size);
  return {variable.name, variable.space, address, variable.size};
}

KernelBuilder::KernelBuilder(FunctionRef entry, Kernel& kernel)
    : entry_(entry), kernel_(kernel) {}

void KernelBuilder::build() {
  const ptx::Function& syntax = *entry_.syntax;
  kernel_.name = syntax.name;
  kernel_.syntax = &syntax;
  for (const ptx::Variable& parameter : syntax.parameters) {
    kernel_.parameters.push_back(lay_out(parameter, kernel_.parameter_bytes,
                                         max_parameter_bytes, syntax));
  }

  reach(entry_);
  // Scanning reaches more functions, which ends a range-for's iterators.
  std::size_t scanned = 0;
  while (scanned < reached_.size()) scan(reached_[scanned++]);
  lay_out_shared();

  for (const auto& [function, body] : reached_) {
    Function& decoded = kernel_.functions.at(function.pointer());
    FunctionBuilder(*this, function, body, decoded).build();
  }
  kernel_.entry = &kernel_.functions.at(entry_.pointer());
  for (const Symbol& local : kernel_.entry->locals) {
    kernel_.local_bytes += static_cast<std::uint32_t>(local.size);
  }
}

std::uint64_t KernelBuilder::shared_address(
    const ptx::Variable& variable) const {
  return shared_addresses_.at(&variable);
}

void KernelBuilder::reach(FunctionRef function) {
  if (kernel_.functions.try_emplace(function.pointer()).second) {
    reached_.push_back({function, ptx::parse_body(*function.syntax)});
  }
}

void KernelBuilder::scan(const Reached& reached) {
  for (const ptx::Scope& scope : reached.body.scopes) {
    for (const ptx::Variable& variable : scope.variables) {
      if (variable.space == Space::shared) shared_.push_back(&variable);
    }
  }
  for (const ptx::Instruction& instruction : reached.body.instructions) {
    if (is_indirect_call(instruction)) reach_every_function();
    for (const ptx::Operand& operand : instruction.operands) {
      scan_operand(*reached.function.module, operand);
    }
  }
}

void KernelBuilder::scan_operand(Module& module, const ptx::Operand& operand) {
  for (const ptx::Operand& element : operand.elements) {
    scan_operand(module, element);
  }
  if (operand.name.empty() || operand.name.starts_with('%')) return;
  if (const ptx::Variable* variable = module.shared_variable(operand.name)) {
    if (shared_addresses_.try_emplace(variable).second) {
      shared_.push_back(variable);
    }
  }
  const FunctionRef function = module.function(operand.name);
  if (function.syntax != nullptr && !function.syntax->is_kernel) {
    reach(function);
  }
}

// A function pointer may have come from anywhere, another kernel included.
void KernelBuilder::reach_every_function() {
  if (reaches_every_function_) return;
  reaches_every_function_ = true;
  for (Module* module : entry_.module->linked()) {
    for (const ptx::Function& function : module->syntax().functions) {
      if (!function.is_kernel && !function.body.empty()) {
        reach({module, &function});
      }
    }
  }
}

void KernelBuilder::lay_out_shared() {
  std::uint32_t end = reserved_shared_bytes;
  std::uint32_t dynamic_alignment = 16;
  for (const ptx::Variable* variable : shared_) {
    if (is_dynamic(variable)) {
      dynamic_alignment = std::max(dynamic_alignment, variable->alignment);
      continue;
    }
    kernel_.shared_variables.push_back(
        lay_out(*variable, end, max_static_shared_bytes, *entry_.syntax));
    shared_addresses_[variable] = kernel_.shared_variables.back().address;
  }
  kernel_.static_shared_bytes = end - reserved_shared_bytes;
  kernel_.dynamic_shared_address =
      static_cast<std::uint32_t>(align_up(end, dynamic_alignment));
  for (const ptx::Variable* variable : shared_) {
    if (!is_dynamic(variable)) continue;
    kernel_.shared_variables.push_back(
        {variable->name, Space::shared, kernel_.dynamic_shared_address, 0});
    shared_addresses_[variable] = kernel_.dynamic_shared_address;
  }
}

}  // namespace warpsim::machine
