// The part of LLVM's IR that clang makes of CUDA, for 32-bit nvptx.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lowering {

using Text = std::string;

// Something that the lowering cannot do, as a noun phrase.
struct Unsupported : std::runtime_error {
  using runtime_error::runtime_error;
};

struct Type {
  enum class Kind { nothing, integer, real, pointer, vector, array, structure };
  Kind kind = Kind::nothing;
  unsigned bits = 0;
  std::uint64_t count = 0;  // Of a vector's or an array's one member.
  std::vector<const Type*> members = {};
  bool is_packed = false;

  bool is_aggregate() const { return kind >= Kind::array; }
  const Type& scalar() const {
    return kind == Kind::vector ? *members[0] : *this;
  }
  const Type& member(std::uint64_t index) const {
    return *members.at(kind == Kind::structure ? index : 0);
  }
  std::uint64_t member_count() const {
    return kind == Kind::structure ? members.size() : count;
  }
  // With and without the padding that follows it in an array.
  std::uint64_t size() const;
  std::uint64_t stored_size() const;
  std::uint64_t alignment() const;
  std::uint64_t offset_of(std::uint64_t member) const;
};

// What one register holds of a value. An i128 has two.
struct Leaf {
  std::uint64_t offset = 0;
  unsigned bits = 0;
  bool is_real = false;

  unsigned size() const { return (bits + 7) / 8; }
};
std::vector<Leaf> leaves_of(const Type& type);

struct Attributes {
  std::vector<std::string_view> words;
  const Type* by_value = nullptr;
  std::uint64_t alignment = 0;

  bool has(std::string_view word) const {
    return std::ranges::find(words, word) != words.end();
  }
};

struct Value {
  enum class Kind {
    number,
    zero,
    undefined,
    aggregate,
    bytes,
    expression,  // An instruction on constants.
    global,
    argument,
    instruction,
    block,
  };
  Kind kind = Kind::undefined;
  const Type* type = nullptr;
  Text name;
  std::uint64_t bits = 0, high_bits = 0;

  std::string_view opcode;
  // A call's end with its callee; a phi's and a switch's alternate with blocks.
  std::vector<const Value*> operands;
  Attributes attributes;
  std::vector<Attributes> argument_attributes;
  const Type* element = nullptr;  // Allocated, indexed, or held by a global.
  std::vector<std::uint64_t> indices;
  Text text, constraints;  // Of bytes, or of inline assembly.
  int place = -1;          // The number of a metadata node.

  unsigned address_space = 0;              // Of a global.
  std::vector<const Value*> instructions;  // Of a block.
};

struct Function {
  const Value* symbol = nullptr;
  const Type* result = nullptr;
  std::vector<const Value*> arguments, blocks;
  int attribute_group = -1;

  bool is_kernel() const { return symbol->attributes.has("ptx_kernel"); }
};

// The fields that matter of a DILocation, or of a scope, or of a DIFile.
struct Node {
  unsigned line = 0, column = 0;
  int scope = -1, file = -1, inlined_at = -1;
  Text path;
};

struct Module {
  std::vector<const Value*> variables;
  std::vector<Function> functions;  // Those with a body.
  std::map<int, Node> nodes;
  std::map<int, std::map<Text, Text>> attribute_groups;

  std::deque<Type> types;
  std::deque<Value> values;
};

// The module refers to the text.
void parse(std::string_view text, Module& module);

// A pointer less the constant offsets that were added to it.
struct Based {
  const Value* base = nullptr;
  std::int64_t offset = 0;
};
Based based(const Value& pointer);

// What a getelementptr adds: a constant, and multiples of its other indices.
struct Displacement {
  std::int64_t constant = 0;
  std::vector<std::pair<const Value*, std::uint64_t>> scaled;
};
Displacement displacement_of(const Value& element_pointer);

constexpr std::uint64_t low_ones(unsigned bits) {
  return bits >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << bits) - 1;
}

constexpr std::int64_t sign_extended(std::uint64_t value, unsigned bits) {
  const unsigned unused = 64 - std::min(bits, 64U);
  return static_cast<std::int64_t>(value << unused) >> unused;
}

}  // namespace lowering
