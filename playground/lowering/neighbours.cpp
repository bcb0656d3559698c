#include "lowering/neighbours.h"

#include <bit>

#include "lowering/scanner.h"

namespace lowering {
namespace {

constexpr std::int64_t widest = 16;

struct Access {
  const Value* instruction;
  std::size_t position;
  std::int64_t size;
};

// Accesses of one kind and one base, between which nothing may touch their
// memory.
struct Run {
  Space space = Space::generic;
  std::map<std::int64_t, Access> by_offset;
};

class Finder {
 public:
  std::unordered_map<const Value*, Neighbours> find(const Value& block,
                                                    const Spaces& spaces) {
    for (std::size_t position = 0;
         const Value* instruction : block.instructions) {
      if (is_plain_access(*instruction)) {
        add(*instruction, position++, spaces.of(pointer_of(*instruction)));
      } else if (may_touch_memory(*instruction)) {
        close([](const Key&, const Run&) { return true; });
      }
    }
    close([](const Key&, const Run&) { return true; });
    return std::move(groups_);
  }

 private:
  using Key =
      std::pair<bool, const Value*>;  // Whether they store, and the base.

  static bool is_plain_access(const Value& value) {
    return is_one_of(value.opcode, {"load", "store"}) &&
           !value.attributes.has("volatile") &&
           !value.attributes.has("atomic") &&
           !type_accessed(value).is_aggregate();
  }

  static bool may_touch_memory(const Value& value) {
    if (value.opcode == "asm")
      return value.attributes.has("sideeffect") ||
             value.constraints.find("~{memory}") != Text::npos;
    if (value.opcode != "call")
      return is_one_of(value.opcode,
                       {"load", "store", "atomicrmw", "cmpxchg", "fence"});
    const Text& callee = value.operands.back()->name;
    return !callee.starts_with("llvm.") ||
           value.type->kind == Type::Kind::nothing ||
           callee.starts_with("llvm.nvvm.bar");
  }

  void add(const Value& instruction, std::size_t position, Space space) {
    const bool stores = instruction.opcode == "store";
    const Based address = based(pointer_of(instruction));
    const Key own{stores, address.base};
    const auto size =
        static_cast<std::int64_t>(type_accessed(instruction).stored_size());
    close([&](const Key& key, const Run& run) {
      if (key == own) return overlaps(run, address.offset, size);
      const bool may_alias =
          run.space == space || std::min(run.space, space) == Space::generic;
      return (stores || key.first) && may_alias;
    });
    Run& run = runs_[own];
    run.space = space;
    run.by_offset.emplace(address.offset, Access{&instruction, position, size});
  }

  static bool overlaps(const Run& run, std::int64_t offset, std::int64_t size) {
    auto before = run.by_offset.lower_bound(offset + size);
    return before != run.by_offset.begin() &&
           (--before, before->first + before->second.size > offset);
  }

  void close(auto must_end) {
    std::erase_if(runs_, [&](const auto& entry) {
      if (!must_end(entry.first, entry.second)) return false;
      divide(entry.second, entry.first.first);
      return true;
    });
  }

  void divide(const Run& run, bool stores) {
    for (auto first = run.by_offset.begin(); first != run.by_offset.end();) {
      const auto room = std::min<std::int64_t>(
          widest, static_cast<std::int64_t>(
                      first->second.instruction->attributes.alignment));
      auto end = std::next(first);
      std::int64_t size = 0;
      for (auto next = first;
           next != run.by_offset.end() && next->first == first->first + size;) {
        size += next++->second.size;
        if (size > room) break;
        if (std::has_single_bit(static_cast<std::uint64_t>(size))) end = next;
      }
      Neighbours group;
      const Access* host = &first->second;
      for (; first != end; ++first) {
        group.push_back(first->second.instruction);
        if (stores == (first->second.position > host->position))
          host = &first->second;
      }
      for (const Value* member : group) groups_[member];
      groups_[host->instruction] = std::move(group);
    }
  }

  std::map<Key, Run> runs_;
  std::unordered_map<const Value*, Neighbours> groups_;
};

}  // namespace

std::unordered_map<const Value*, Neighbours> find_neighbours(
    const Value& block, const Spaces& spaces) {
  return Finder().find(block, spaces);
}

}  // namespace lowering
