#include "machine/decoding/names.h"

#include <charconv>

namespace warpsim::machine {
namespace {

bool is_in_range(std::string_view name, const ptx::Variable& range) {
  if (!name.starts_with(range.name)) return false;
  const char* end = name.data() + name.size();
  std::uint32_t number = 0;
  const auto result =
      std::from_chars(name.data() + range.name.size(), end, number);
  return result.ec == std::errc{} && result.ptr == end && number < range.range;
}

}  // namespace

Names::Names(const ptx::Body& body) : scopes_(body.scopes.size()) {
  for (std::size_t i = 0; i < scopes_.size(); ++i) {
    scopes_[i].parent = body.scopes[i].parent;
    for (const ptx::Label& label : body.scopes[i].labels) {
      Binding& binding = scopes_[i].bindings[label.name];
      binding.kind = Binding::Kind::label;
      binding.label = &label;
    }
  }
}

void Names::declare_register(std::uint32_t scope,
                             const ptx::Variable& variable) {
  if (variable.range > 0) {
    scopes_[scope].ranges.push_back(&variable);
  } else {
    bind_register(scopes_[scope], variable.name, variable.type);
  }
}

void Names::declare_variable(std::uint32_t scope, const Symbol& symbol) {
  Binding& binding = scopes_[scope].bindings[symbol.name];
  binding.kind = Binding::Kind::variable;
  binding.symbol = symbol;
}

const Binding* Names::find(std::uint32_t scope, std::string_view name) {
  for (; scope != ptx::none; scope = scopes_[scope].parent) {
    Scope& names = scopes_[scope];
    const auto found = names.bindings.find(name);
    if (found != names.bindings.end()) return &found->second;
    for (const ptx::Variable* range : names.ranges) {
      if (is_in_range(name, *range)) {
        return &bind_register(names, name, range->type);
      }
    }
  }
  return nullptr;
}

Operand Names::new_register(Width width) {
  widths_.push_back(width);
  return {static_cast<std::uint32_t>(widths_.size() - 1), Bank::frame, width};
}

const Binding& Names::bind_register(Scope& scope, std::string_view name,
                                    Type type) {
  Binding& binding = scope.bindings[name];
  binding.kind = Binding::Kind::reg;
  binding.type = type;
  binding.reg = new_register(width_of(type));
  if (type == Type::b128) new_register(Width::double_word);
  return binding;
}

}  // namespace warpsim::machine
