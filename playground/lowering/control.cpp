// Branches, and the copies that stand for phi instructions.
#include <unordered_set>

#include "lowering/function.h"

namespace lowering {
namespace {

std::vector<const Value*> successors(const Value& block) {
  std::vector<const Value*> found;
  std::ranges::copy_if(
      block.instructions.back()->operands, std::back_inserter(found),
      [](const Value* operand) { return operand->kind == Value::Kind::block; });
  return found;
}

bool has_phis(const Value& block) {
  return block.instructions.front()->opcode == "phi";
}

}  // namespace

// Reverse post-order.
std::vector<const Value*> FunctionLowering::blocks_in_order() const {
  const Value* entry = function_.blocks.at(0);
  std::vector<const Value*> order;
  std::unordered_set<const Value*> seen{entry};
  std::vector<std::pair<const Value*, std::vector<const Value*>>> path{
      {entry, successors(*entry)}};
  while (!path.empty()) {
    auto& [block, rest] = path.back();
    if (rest.empty()) {
      order.push_back(block);
      path.pop_back();
      continue;
    }
    const Value* next = rest.back();
    rest.pop_back();
    if (seen.insert(next).second) path.emplace_back(next, successors(*next));
  }
  std::ranges::reverse(order);
  return order;
}

void FunctionLowering::lower_terminator(const Value& block, const Value* next) {
  const Value& end = *block.instructions.back();
  const std::vector<const Value*>& operands = end.operands;
  if (end.opcode == "ret") {
    if (!operands.empty())
      store({Space::parameter, "func_retval0"}, *operands[0],
            operands[0]->type->alignment());
    return code_.emit("ret", {});
  }
  if (end.opcode == "unreachable") return code_.emit("trap", {});
  if (end.opcode != "br" && end.opcode != "switch")
    throw Unsupported("LLVM's instruction " + Text(end.opcode));
  if (operands.size() == 1) return go(block, *operands[0], next);

  // An edge with copies to make gets a place of its own to make them.
  std::map<Text, const Value*> detours;
  const auto branch = [&](const Text& guard, const Value& to) {
    const auto known =
        std::ranges::find(detours, &to, &decltype(detours)::value_type::second);
    const Text label = !has_phis(to)            ? labels_.at(&to)
                       : known != detours.end() ? known->first
                                                : code_.new_label();
    if (has_phis(to)) detours[label] = &to;
    code_.emit(guard + " bra", {label});
  };
  const Text tested = single(*operands[0]);
  const Value* otherwise = operands[1];
  if (end.opcode == "switch") {
    for (std::size_t i = 2; i < operands.size(); i += 2) {
      const unsigned bits = operands[0]->type->bits;
      if (bits > 64) throw Unsupported("a switch on a number of 128 bits");
      branch("@" + code_.compare("eq", 'u', bits, code_.as_number(tested, bits),
                                 std::to_string(operands[i]->bits)),
             *operands[i + 1]);
    }
  } else if (has_phis(*operands[1]) != has_phis(*operands[2])
                 ? has_phis(*operands[1])
                 : operands[1] == next) {
    branch("@!" + tested, *operands[2]);
  } else {
    branch("@" + tested, *operands[1]);
    otherwise = operands[2];
  }
  go(block, *otherwise, detours.empty() ? next : nullptr);
  for (const auto& [label, to] : detours) {
    code_.line(label + ":");
    go(block, *to, nullptr);
  }
}

void FunctionLowering::go(const Value& from, const Value& to,
                          const Value* next) {
  struct Copy {
    Text to, from;
    unsigned bits;
  };
  std::vector<Copy> copies;
  for (const Value* phi : to.instructions) {
    if (phi->opcode != "phi") break;
    const Value& incoming = **(std::ranges::find(phi->operands, &from) - 1);
    if (incoming.kind == Value::Kind::undefined) continue;
    if (addresses_.contains(phi)) {
      const Address own = addresses_.at(phi);
      copies.push_back(
          {own.base, in_register(address(incoming), own.space), 32});
      continue;
    }
    const Parts sources = parts(incoming);
    for (std::size_t i = 0; const Leaf& leaf : leaves_of(*phi->type)) {
      copies.push_back({parts_.at(phi)[i], sources[i], leaf.bits});
      ++i;
    }
  }
  // They happen at once, so a source that an earlier copy overwrites is saved
  // first.
  std::erase_if(copies, [](const Copy& copy) { return copy.to == copy.from; });
  std::set<Text> overwritten;
  for (Copy& copy : copies) {
    if (overwritten.contains(copy.from)) {
      const Text saved = code_.new_register(copy.bits);
      code_.move(saved, std::exchange(copy.from, saved), copy.bits);
    }
    overwritten.insert(copy.to);
  }
  for (const Copy& copy : copies) code_.move(copy.to, copy.from, copy.bits);
  if (&to != next) code_.emit("bra.uni", {labels_.at(&to)});
}

}  // namespace lowering
