// Decodes one function's body, an instruction at a time.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "machine/decoding/control_flow.h"
#include "machine/decoding/names.h"
#include "machine/module.h"

namespace warpsim::machine {

class KernelBuilder;

// Thrown by Decoder::unsupported().
struct Refusal {
  std::string why;
};

class FunctionBuilder {
 public:
  FunctionBuilder(KernelBuilder& kernel, FunctionRef source,
                  const ptx::Body& body, Function& function);
  void build();

  Kernel& kernel() const;
  Module& module() const { return *source_.module; }
  Function& function() const { return function_; }
  bool is_kernel() const { return source_.syntax->is_kernel; }

  // These look a name up from where the current instruction stands.
  const Binding* find(std::string_view name, Binding::Kind kind);
  std::optional<Symbol> find_variable(std::string_view name);

  Operand new_register(Width width) { return names_.new_register(width); }
  Operand constant(Width width, std::uint64_t bits);
  Operand carry_flag() const { return carry_flag_; }

  // Adds a part of the current instruction. Its targets are labels' values of
  // Label::instruction.
  void add(const Instruction& instruction, std::vector<RegisterUse> uses,
           Meaning meaning = {}, Flow flow = {});
  // Adds an unguarded helper that writes `to` from `from`, if there is one.
  void add_synthetic(Handler handler, Operand to, std::optional<Operand> from,
                     std::uint64_t immediate = 0);
  void guard_last(const Instruction& like);

 private:
  void declare_parameters();
  void declare_variables();
  void declare_variadic_parameter();
  void declare(std::uint32_t scope, const ptx::Variable& variable,
               std::uint32_t& local_end);
  Symbol declare_local(std::uint32_t scope, const ptx::Variable& variable,
                       std::uint32_t& end);
  void find_places();
  void decode(const ptx::Instruction& syntax);
  void refuse(const std::string& why);
  void link_branches(const ControlFlow& flow);

  KernelBuilder& kernel_;
  FunctionRef source_;
  const ptx::Body& body_;
  Function& function_;
  Names names_;
  Operand carry_flag_;
  const ptx::Instruction* current_ = nullptr;
  std::map<std::pair<Width, std::uint64_t>, Operand> constants_;
};

}  // namespace warpsim::machine
