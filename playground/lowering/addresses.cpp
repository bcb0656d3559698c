// Pointers, each kept as an address in its own space plus a constant.
#include "lowering/function.h"
#include "lowering/variables.h"

namespace lowering {

using std::to_string;

Text Address::operand() const {
  return "[" + base + (offset != 0 ? "+" + to_string(offset) : "") + "]";
}

Address FunctionLowering::address(const Value& pointer) {
  if (const auto known = addresses_.find(&pointer); known != addresses_.end())
    return known->second;
  if (pointer.kind == Value::Kind::global)
    return {space_of_variable(pointer), identifier(pointer.name)};
  if (pointer.opcode == "getelementptr" || pointer.opcode == "addrspacecast")
    return derive_address(pointer);
  return {spaces_.of(pointer), single(pointer)};
}

Address FunctionLowering::derive_address(const Value& operation) {
  const std::vector<const Value*>& operands = operation.operands;
  if (operation.type->kind != Type::Kind::pointer)
    throw Unsupported("a vector of pointers");
  if (operation.opcode == "alloca") {
    if (!operands.empty() && operands[0]->kind != Value::Kind::number)
      throw Unsupported("alloca of a varying size");
    return new_local(
        operation.name,
        operation.element->size() * (operands.empty() ? 1 : operands[0]->bits),
        operation.attributes.alignment);
  }
  if (operation.opcode == "select") {
    const Space space = spaces_.of(operation);
    const auto choice = [&](const Value& value) {
      return value.kind == Value::Kind::undefined
                 ? single(value)
                 : in_register(address(value), space);
    };
    const Text yes = choice(*operands[1]), no = choice(*operands[2]);
    return {space, code_.select(32, single(*operands[0]), yes, no)};
  }
  Address result = address(*operands[0]);
  if (operation.opcode == "addrspacecast") return result;
  const Displacement added = displacement_of(operation);
  result.offset = static_cast<std::int32_t>(result.offset + added.constant);
  for (const auto& [index, size] : added.scaled) {
    const unsigned bits = index->type->bits;
    const Text count =
        code_.resized(code_.as_number(single(*index), bits), bits, 32, true);
    const Text base = in_register({result.space, result.base}, result.space);
    result.base = size == 1 ? code_.integer("add", 's', 32, {base, count})
                            : code_.integer("mad.lo", 's', 32,
                                            {count, to_string(size), base});
  }
  return result;
}

// `wanted` is the address's own space, or generic.
Text FunctionLowering::in_register(const Address& address, Space wanted) {
  Text value = address.base;
  if (!value.starts_with('%')) value = code_.compute("mov.u32", 32, {value});
  if (address.offset != 0)
    value = code_.integer("add", 's', 32, {value, to_string(address.offset)});
  // In warpsim, the addresses of the other spaces are generic as they stand.
  if (address.space != wanted &&
      (address.space == Space::shared || address.space == Space::local))
    value =
        code_.compute("cvta" + suffix_of(address.space) + ".u32", 32, {value});
  return value;
}

}  // namespace lowering
