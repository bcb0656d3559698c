// Loads and stores, each as wide as its alignment allows.
#include <bit>

#include "lowering/function.h"

namespace lowering {
namespace {

// One ld or st: up to four elements of one type.
using Transfer = std::vector<Leaf>;

// As many of the next `room` bytes as can go at once, in the leaves' own type
// if they have one, so that a trace shows floats as floats.
Transfer plan_one(const std::vector<Leaf>& leaves, std::uint64_t at,
                  std::uint64_t room) {
  const auto width =
      static_cast<unsigned>(std::bit_floor(std::min<std::uint64_t>(room, 16)));
  std::set<unsigned> sizes;
  bool has_real = false;
  for (const Leaf& leaf : leaves) {
    if (leaf.offset >= at + width || leaf.offset + leaf.size() <= at) continue;
    sizes.insert(leaf.size());
    has_real |= leaf.is_real && leaf.bits >= 32;
  }
  const unsigned own = *sizes.begin();
  const bool suits = sizes.size() == 1 && std::has_single_bit(own) &&
                     own <= width && width <= 4 * own;
  const unsigned unit = suits ? own : std::min(width, 4U);
  Transfer transfer;
  for (unsigned done = 0; done < width; done += unit)
    transfer.push_back(
        {at + done, 8 * unit, has_real && unit == own && unit >= 4});
  return transfer;
}

// Padding between the leaves is left alone.
std::vector<Transfer> plan(const std::vector<Leaf>& leaves,
                           std::uint64_t alignment) {
  std::vector<Transfer> transfers;
  for (auto leaf = leaves.begin(); leaf != leaves.end();) {
    std::uint64_t at = leaf->offset, end = at;
    for (; leaf != leaves.end() && leaf->offset == end; ++leaf)
      end += leaf->size();
    while (at < end) {
      const std::uint64_t aligned = std::uint64_t{1}
                                    << std::countr_zero(at | alignment);
      transfers.push_back(plan_one(leaves, at, std::min(end - at, aligned)));
      at = transfers.back().back().offset + transfers.back().back().size();
    }
  }
  return transfers;
}

Text modifiers(const Transfer& transfer, const Address& address,
               const Text& manner) {
  return manner + suffix_of(address.space) +
         (transfer.size() > 1 ? ".v" + std::to_string(transfer.size()) : "") +
         typed(transfer[0].is_real ? 'f' : 'u', transfer[0].bits);
}

Text listed(const std::vector<Text>& values) {
  Text text;
  for (const Text& value : values) text += (text.empty() ? "" : ", ") + value;
  return values.size() > 1 ? "{" + text + "}" : text;
}

}  // namespace

std::vector<Piece> FunctionLowering::read(const Address& from,
                                          const std::vector<Leaf>& leaves,
                                          std::uint64_t alignment,
                                          const Text& manner) {
  std::vector<Piece> loaded;
  for (const Transfer& transfer : plan(leaves, alignment)) {
    std::vector<Text> registers;
    for (const Leaf& element : transfer) {
      registers.push_back(code_.new_register(element.bits));
      loaded.push_back({element, registers.back()});
    }
    code_.emit("ld" + modifiers(transfer, from, manner),
               {listed(registers), (from + transfer[0].offset).operand()});
  }
  return loaded;
}

void FunctionLowering::write(const Address& to,
                             const std::vector<Piece>& pieces,
                             std::uint64_t alignment, const Text& manner) {
  std::vector<Leaf> leaves;
  for (const Piece& piece : pieces) leaves.push_back(piece.leaf);
  for (const Transfer& transfer : plan(leaves, alignment)) {
    std::vector<Text> values;
    for (const Leaf& element : transfer)
      values.push_back(code_.slice(pieces, element));
    code_.emit("st" + modifiers(transfer, to, manner),
               {(to + transfer[0].offset).operand(), listed(values)});
  }
}

FunctionLowering::Parts FunctionLowering::load(const Address& from,
                                               const Type& type,
                                               std::uint64_t alignment,
                                               const Text& manner) {
  return from_pieces(read(from, leaves_of(type), alignment, manner), type);
}

void FunctionLowering::store(const Address& to, const Value& value,
                             std::uint64_t alignment, const Text& manner) {
  write(to, pieces(value), alignment, manner);
}

void FunctionLowering::lower_access(const Value& access) {
  const Neighbours group = neighbours_.contains(&access)
                               ? neighbours_.at(&access)
                               : Neighbours{&access};
  if (group.empty()) return;
  const auto offset_of = [&](const Value* member) {
    return static_cast<std::uint64_t>(based(pointer_of(*member)).offset -
                                      based(pointer_of(*group[0])).offset);
  };
  const Address start = address(pointer_of(access)) + -offset_of(&access);
  const std::uint64_t alignment = group[0]->attributes.alignment;
  const Text manner = manner_of(access, start.space);
  if (access.opcode == "store") {
    std::vector<Piece> all;
    for (const Value* member : group)
      std::ranges::move(pieces(*member->operands[0], offset_of(member)),
                        std::back_inserter(all));
    return write(start, all, alignment, manner);
  }
  std::vector<Leaf> leaves;
  for (const Value* member : group) {
    for (const Leaf& leaf : leaves_of(*member->type))
      leaves.push_back(
          {leaf.offset + offset_of(member), leaf.bits, leaf.is_real});
  }
  const std::vector<Piece> loaded = read(start, leaves, alignment, manner);
  for (const Value* member : group)
    parts_[member] = from_pieces(loaded, *member->type, offset_of(member));
}

}  // namespace lowering
