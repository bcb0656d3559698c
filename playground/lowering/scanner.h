// The tokens of LLVM's assembly language. The end of a line is one.
#pragma once

#include "lowering/ir.h"

namespace lowering {

class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) { take(); }

  // Empty at the end. A name keeps its %, @, ! or #, and a string its quotes.
  std::string_view peek() const { return token_; }
  std::string_view take();
  bool accept(std::string_view token);
  void expect(std::string_view token);

  bool at_line_end() const { return token_.empty() || token_ == "\n"; }
  bool at_word() const;
  bool at_number() const;
  // Passes over a leading ! or #.
  std::uint64_t take_number();
  // A string's characters, or a name's without its sigil.
  Text take_text();
  // One token, or all from a bracket to its partner.
  void skip();
  void skip_line();

  [[noreturn]] void fail() const;

 private:
  std::string_view rest_, token_;
};

bool is_one_of(std::string_view word,
               std::initializer_list<std::string_view> words);

}  // namespace lowering
