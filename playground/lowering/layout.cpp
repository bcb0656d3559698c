// Where things lie in memory, by nvptx's data layout.
#include <bit>

#include "lowering/ir.h"

namespace lowering {
namespace {

using Kind = Type::Kind;

std::uint64_t round_up(std::uint64_t value, std::uint64_t unit) {
  return (value + unit - 1) / unit * unit;
}

void add_leaves(const Type& type, std::uint64_t offset,
                std::vector<Leaf>& leaves) {
  if (type.kind >= Kind::vector) {
    for (std::uint64_t i = 0; i < type.member_count(); ++i)
      add_leaves(type.member(i), offset + type.offset_of(i), leaves);
  } else if (type.kind == Kind::integer && type.bits == 128) {
    leaves.insert(leaves.end(), {{offset, 64}, {offset + 8, 64}});
  } else if (type.bits > 64) {
    throw Unsupported("a number of " + std::to_string(type.bits) + " bits");
  } else if (type.kind != Kind::nothing) {
    leaves.push_back({offset, type.bits, type.kind == Kind::real});
  }
}

}  // namespace

std::uint64_t Type::size() const {
  return round_up(stored_size(), alignment());
}

std::uint64_t Type::stored_size() const {
  return kind >= Kind::vector ? offset_of(member_count()) : (bits + 7) / 8;
}

std::uint64_t Type::alignment() const {
  if (!is_aggregate()) return std::bit_ceil(stored_size());
  std::uint64_t most = 1;
  for (const Type* member : members)
    most = is_packed ? 1 : std::max(most, member->alignment());
  return most;
}

std::uint64_t Type::offset_of(std::uint64_t index) const {
  if (kind != Kind::structure) return index * members[0]->size();
  std::uint64_t offset = 0;
  for (std::uint64_t i = 0; i <= index && i < members.size(); ++i) {
    if (!is_packed) offset = round_up(offset, members[i]->alignment());
    if (i < index) offset += members[i]->size();
  }
  return offset;
}

std::vector<Leaf> leaves_of(const Type& type) {
  std::vector<Leaf> leaves;
  add_leaves(type, 0, leaves);
  return leaves;
}

Displacement displacement_of(const Value& element_pointer) {
  Displacement sum;
  const Type* type = nullptr;
  for (std::size_t i = 1; i < element_pointer.operands.size(); ++i) {
    const Value& index = *element_pointer.operands[i];
    if (type && type->kind == Kind::structure) {
      sum.constant += static_cast<std::int64_t>(type->offset_of(index.bits));
      type = &type->member(index.bits);
      continue;
    }
    type = type ? &type->member(0) : element_pointer.element;
    if (index.kind == Value::Kind::number) {
      sum.constant += sign_extended(index.bits, index.type->bits) *
                      static_cast<std::int64_t>(type->size());
    } else {
      sum.scaled.emplace_back(&index, type->size());
    }
  }
  return sum;
}

Based based(const Value& pointer) {
  Based found{&pointer};
  for (;; found.base = found.base->operands[0]) {
    if (found.base->opcode == "addrspacecast") continue;
    if (found.base->opcode != "getelementptr") return found;
    const Displacement added = displacement_of(*found.base);
    if (!added.scaled.empty()) return found;
    found.offset += added.constant;
  }
}

}  // namespace lowering
