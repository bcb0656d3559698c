// What the names in one function's body stand for.
#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "machine/kernel.h"
#include "ptx/syntax.h"

namespace warpsim::machine {

constexpr Width width_of(Type type) {
  if (type == Type::pred) return Width::predicate;
  const bool is_wide = type == Type::b64 || type == Type::u64 ||
                       type == Type::s64 || type == Type::f64 ||
                       type == Type::b128;
  return is_wide ? Width::double_word : Width::word;
}

struct Binding {
  enum class Kind : std::uint8_t { reg, variable, label };
  Kind kind = Kind::reg;
  // A register; one of 128 bits is this and the next.
  Operand reg;
  Type type = Type::b32;
  // A variable. In Space::local its address counts from the frame's base.
  Symbol symbol;
  const ptx::Label* label = nullptr;
};

class Names {
 public:
  explicit Names(const ptx::Body& body);

  void declare_register(std::uint32_t scope, const ptx::Variable& variable);
  void declare_variable(std::uint32_t scope, const Symbol& symbol);
  // Looks outwards from the scope; null if the function does not declare it.
  const Binding* find(std::uint32_t scope, std::string_view name);

  // Its offset is an index into widths() until registers are allocated.
  Operand new_register(Width width);
  const std::vector<Width>& widths() const { return widths_; }

 private:
  struct Scope {
    std::uint32_t parent = ptx::none;
    std::unordered_map<std::string_view, Binding> bindings;
    // Declarations such as %r<99>, whose registers are made on first use.
    std::vector<const ptx::Variable*> ranges;
  };

  const Binding& bind_register(Scope& scope, std::string_view name, Type type);

  std::vector<Scope> scopes_;
  std::vector<Width> widths_;
};

}  // namespace warpsim::machine
