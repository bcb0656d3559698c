// The text of one PTX function's body, and arithmetic in its registers.
//
// A value is a register's name or a literal. One bit is a predicate. An integer
// of any other width fills 32 or 64 bits, with zeros above its own.
#pragma once

#include "lowering/ir.h"

namespace lowering {

// 32 or 64.
constexpr unsigned room_for(unsigned bits) { return bits > 32 ? 64 : 32; }
// As in ".s32".
Text typed(char letter, unsigned bits);
Text literal(std::uint64_t value, const Leaf& leaf);

// Some bytes of a value.
struct Piece {
  Leaf leaf;
  Text value;  // Never a predicate.
};

class Code {
 public:
  Text new_register(unsigned bits);
  Text new_label();
  void line(const Text& text) { text_ += text + "\n"; }
  void emit(const Text& opcode, const std::vector<Text>& operands);
  // Gives a new register of `bits` that holds the result.
  Text compute(const Text& opcode, unsigned bits, std::vector<Text> sources);
  // The same, adding the type to the opcode.
  Text integer(const Text& opcode, char letter, unsigned bits,
               std::vector<Text> sources);
  void move(const Text& to, const Text& from, unsigned bits);
  Text compare(const Text& relation, char letter, unsigned bits, const Text& a,
               const Text& b);
  Text select(unsigned bits, const Text& condition, const Text& yes,
              const Text& no);

  Text masked(const Text& value, unsigned bits);
  // Fills the register with the sign.
  Text with_sign(const Text& value, unsigned bits);
  Text resized(const Text& value, unsigned from, unsigned to,
               bool is_signed = false);
  // Between a predicate and 0 or 1; other widths pass.
  Text as_number(const Text& value, unsigned bits);
  Text from_number(const Text& value, unsigned bits);
  // Those bytes of the pieces that make up `wanted`.
  Text slice(const std::vector<Piece>& pieces, const Leaf& wanted);

  Text declarations() const;
  Text take_text() { return std::exchange(text_, {}); }

 private:
  Text text_;
  unsigned predicates_ = 0, words_ = 0, double_words_ = 0, labels_ = 0;
};

}  // namespace lowering
