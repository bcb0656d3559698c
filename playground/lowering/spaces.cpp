#include "lowering/spaces.h"

#include <utility>

namespace lowering {
namespace {

Space meet(Space a, Space b) {
  if (a == Space::unknown || b == Space::unknown) return std::max(a, b);
  return a == b ? a : Space::generic;
}

}  // namespace

Text suffix_of(Space space) {
  constexpr const char* suffixes[] = {"",       "",       ".global", ".shared",
                                      ".local", ".const", ".param"};
  return suffixes[static_cast<int>(space)];
}

Space space_of_variable(const Value& global) {
  if (!global.element) return Space::generic;  // A function.
  return global.address_space == 3   ? Space::shared
         : global.address_space == 4 ? Space::constant
                                     : Space::global;
}

Spaces::Spaces(const Function& function) : is_kernel_(function.is_kernel()) {
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Value* block : function.blocks) {
      for (const Value* instruction : block->instructions) {
        if (instruction->type->kind != Type::Kind::pointer) continue;
        const Space space = meet(known(*instruction), derive(*instruction));
        changed |= std::exchange(found_[instruction], space) != space;
      }
    }
  }
}

Space Spaces::of(const Value& pointer) const {
  return std::max(known(pointer), Space::generic);
}

Space Spaces::known(const Value& value) const {
  switch (value.kind) {
    case Value::Kind::instruction:
      return found_.contains(&value) ? found_.at(&value) : Space::unknown;
    case Value::Kind::expression:
      return derive(value);
    case Value::Kind::global:
      return space_of_variable(value);
    case Value::Kind::argument: {
      if (!value.attributes.by_value)
        return is_kernel_ ? Space::global : Space::generic;
      // A kernel that may change its parameter works on a copy.
      const bool is_kept =
          value.attributes.has("readonly") || value.attributes.has("readnone");
      return is_kernel_ && is_kept ? Space::parameter : Space::local;
    }
    case Value::Kind::undefined:
      return Space::unknown;
    default:
      return Space::global;  // Whose null is the generic one.
  }
}

Space Spaces::derive(const Value& value) const {
  const std::string_view opcode = value.opcode;
  if (opcode == "alloca") return Space::local;
  if (opcode == "getelementptr" || opcode == "addrspacecast")
    return known(*value.operands[0]);
  if (opcode == "select")
    return meet(known(*value.operands[1]), known(*value.operands[2]));
  if (opcode == "phi") {
    Space space = Space::unknown;
    for (std::size_t i = 0; i < value.operands.size(); i += 2)
      space = meet(space, known(*value.operands[i]));
    return space;
  }
  // The host can pass no other kind.
  if (opcode == "load" &&
      known(*based(*value.operands[0]).base) == Space::parameter)
    return Space::global;
  return Space::generic;
}

}  // namespace lowering
