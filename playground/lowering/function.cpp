#include "lowering/function.h"

#include "lowering/scanner.h"
#include "lowering/variables.h"

namespace lowering {
namespace {

Text parameter_name(const Function& function, std::size_t index) {
  return identifier(function.symbol->name) + "_param_" + std::to_string(index);
}

const Type& passed_type(const Value& argument) {
  return argument.attributes.by_value ? *argument.attributes.by_value
                                      : *argument.type;
}

std::uint64_t passed_alignment(const Value& argument) {
  return std::max(
      passed_type(argument).alignment(),
      argument.attributes.by_value ? argument.attributes.alignment : 1);
}

}  // namespace

Text FunctionLowering::lower() {
  mark_place(function_.symbol->place);
  survey();
  enter();
  const std::vector<const Value*> blocks = blocks_in_order();
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const Value& block = *blocks[i];
    code_.line(labels_.at(&block) + ":");
    neighbours_ = find_neighbours(block, spaces_);
    for (const Value* instruction : block.instructions) {
      if (instruction->opcode != "phi") mark_place(place_of(*instruction));
      if (instruction != block.instructions.back())
        lower_instruction(*instruction);
    }
    lower_terminator(block, i + 1 < blocks.size() ? blocks[i + 1] : nullptr);
  }
  return signature() + "{\n" + locals_ + code_.declarations() +
         code_.take_text() + "}\n";
}

Text FunctionLowering::signature() {
  const auto parameter = [](const Text& name, const Type& type,
                            std::uint64_t alignment) {
    return ".param " +
           storage(name, std::max<std::uint64_t>(type.size(), 1), alignment);
  };
  Text text = linkage_of(*function_.symbol) +
              (function_.is_kernel() ? ".entry " : ".func ");
  if (function_.result->kind != Type::Kind::nothing)
    text += "(" +
            parameter("func_retval0", *function_.result,
                      function_.result->alignment()) +
            ") ";
  text += identifier(function_.symbol->name) + "(";
  for (std::size_t i = 0; const Value* argument : function_.arguments) {
    text += (i > 0 ? ",\n  " : "\n  ") + parameter(parameter_name(function_, i),
                                                   passed_type(*argument),
                                                   passed_alignment(*argument));
    ++i;
  }
  text += ")\n";
  const auto group = module_.attribute_groups.find(function_.attribute_group);
  if (group == module_.attribute_groups.end()) return text;
  for (const auto& [attribute, value] : group->second) {
    if (attribute == "nvvm.maxntid") text += ".maxntid " + value + "\n";
    if (attribute == "nvvm.minctasm") text += ".minnctapersm " + value + "\n";
  }
  return text;
}

void FunctionLowering::survey() {
  const std::function<void(const Value&, const Value*)> note_uses =
      [&](const Value& value, const Value* user) {
        for (const Value* operand : value.operands) {
          users_[operand].push_back(user);
          if (operand->kind == Value::Kind::global)
            names_.insert(identifier(operand->name));
          if (operand->kind == Value::Kind::expression)
            note_uses(*operand, user);
        }
      };
  for (const Value* block : function_.blocks) {
    labels_[block] = code_.new_label();
    for (const Value* instruction : block->instructions) {
      block_of_[instruction] = block;
      note_uses(*instruction, instruction);
      if (instruction->opcode != "phi") continue;
      Parts registers;
      for (const Leaf& leaf : leaves_of(*instruction->type))
        registers.push_back(code_.new_register(leaf.bits));
      if (instruction->type->kind == Type::Kind::pointer) {
        addresses_[instruction] = {spaces_.of(*instruction), registers[0]};
      } else {
        parts_[instruction] = registers;
      }
    }
  }
}

void FunctionLowering::enter() {
  // Shared variables lie in the order in which they are first named.
  for (const Value* variable : module_.variables) {
    if (users_.contains(variable) &&
        space_of_variable(*variable) == Space::shared)
      addresses_[variable] = {
          Space::shared,
          code_.compute("mov.u32", 32, {identifier(variable->name)})};
  }
  for (std::size_t i = 0; const Value* argument : function_.arguments) {
    const Address passed{Space::parameter, parameter_name(function_, i++)};
    const std::uint64_t alignment = passed_alignment(*argument);
    if (!users_.contains(argument)) continue;
    if (!argument->attributes.by_value) {
      parts_[argument] = load(passed, *argument->type, alignment);
    } else if (function_.is_kernel() && spaces_.of(*argument) == Space::local) {
      const std::uint64_t size = passed_type(*argument).size();
      addresses_[argument] = new_local(argument->name, size, alignment);
      copy(addresses_[argument], alignment, passed, alignment, size);
    } else {
      addresses_[argument] = {spaces_.of(*argument), passed.base};
    }
  }
}

// It has the name that the program gave it, if that is free, since reports show
// it.
Address FunctionLowering::new_local(std::string_view name, std::uint64_t size,
                                    std::uint64_t alignment) {
  Text own = identifier(name.substr(0, name.find('.')));
  if (own.empty() || own == "_" || (own[0] >= '0' && own[0] <= '9'))
    own = "temporary";
  const Text stem = own;
  for (int number = 2; !names_.insert(own).second; ++number)
    own = stem + "$" + std::to_string(number);
  locals_ += "  .local " +
             storage(own, std::max<std::uint64_t>(size, 1), alignment) + ";\n";
  return {Space::local, code_.compute("mov.u32", 32, {own})};
}

// An access that was moved out of a loop has lost its line, and gets that of
// the nearest instruction which uses or makes its value.
int FunctionLowering::place_of(const Value& instruction) {
  const bool loads = instruction.opcode == "load";
  if (!loads && instruction.opcode != "store") return instruction.place;
  constexpr std::size_t most_steps = 16;
  std::vector<const Value*> near{&instruction};
  for (std::size_t i = 0; i < std::min(near.size(), most_steps); ++i) {
    const Value& at = *near[i];
    if (at.opcode != "phi" && !places_.describe(at.place).empty())
      return at.place;
    const std::vector<const Value*>& next = loads ? users_[&at] : at.operands;
    const bool has_address = at.opcode == "store" && !loads;
    near.insert(near.end(), next.begin(), next.end() - has_address);
  }
  return instruction.place;
}

void FunctionLowering::mark_place(int place) {
  const Text directives = places_.directives(place);
  if (directives.empty()) return;
  place_ = place;
  if (std::exchange(last_directives_, directives) != directives)
    code_.line(directives);
}

void FunctionLowering::lower_instruction(const Value& instruction) {
  const std::string_view opcode = instruction.opcode;
  if (opcode == "phi") return;
  if (opcode == "load" || opcode == "store") return lower_access(instruction);
  if (instruction.type->kind == Type::Kind::pointer &&
      is_one_of(opcode,
                {"alloca", "getelementptr", "addrspacecast", "select"})) {
    addresses_[&instruction] = derive_address(instruction);
    return;
  }
  // A product that only sums use is left to them.
  const std::vector<const Value*>& users = users_[&instruction];
  if (opcode == "fmul" && std::ranges::all_of(users, [&](const Value* user) {
        return can_fuse(*user, instruction);
      }))
    return;
  parts_[&instruction] = evaluate(instruction);
}

}  // namespace lowering
