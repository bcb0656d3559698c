#include "lowering/scanner.h"

#include <cctype>
#include <charconv>
#include <utility>

namespace lowering {
namespace {

bool holds(std::string_view set, char c) { return set.find(c) != set.npos; }

bool is_in_word(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) || holds("_.$-+", c);
}

}  // namespace

bool is_one_of(std::string_view word,
               std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::string_view Scanner::take() {
  const auto skip_to = [this](std::size_t at) {
    rest_.remove_prefix(std::min(at, rest_.size()));
  };
  skip_to(rest_.find_first_not_of(" \t\r"));
  if (rest_.starts_with(';')) skip_to(rest_.find('\n'));

  std::size_t end = !rest_.empty() && holds("%@!#", rest_[0]);
  if (rest_.substr(end).starts_with('"')) {
    end = std::min(rest_.find('"', end + 1), rest_.size() - 1) + 1;
  } else {
    while (end < rest_.size() && is_in_word(rest_[end])) ++end;
  }
  const std::string_view next = rest_.substr(0, std::max<std::size_t>(end, 1));
  rest_.remove_prefix(next.size());
  return std::exchange(token_, next);
}

bool Scanner::accept(std::string_view token) {
  if (token_ != token) return false;
  take();
  return true;
}

void Scanner::expect(std::string_view token) {
  if (!accept(token)) fail();
}

bool Scanner::at_word() const {
  return !token_.empty() && std::isalpha(static_cast<unsigned char>(token_[0]));
}

bool Scanner::at_number() const {
  return !token_.empty() && holds("-0123456789", token_[0]);
}

std::uint64_t Scanner::take_number() {
  std::uint64_t number = 0;
  const char* end = token_.data() + token_.size();
  const bool has_sigil = token_.starts_with('!') || token_.starts_with('#');
  if (std::from_chars(token_.data() + has_sigil, end, number).ec != std::errc())
    fail();
  take();
  return number;
}

Text Scanner::take_text() {
  std::string_view token = take();
  if (token.starts_with('%') || token.starts_with('@')) token.remove_prefix(1);
  if (!token.starts_with('"')) return Text(token);
  Text text;
  for (std::size_t i = 1; i + 1 < token.size(); ++i) {
    unsigned code = static_cast<unsigned char>(token[i]);
    if (token[i] == '\\' && token[++i] != '\\' && i + 2 < token.size()) {
      std::from_chars(&token[i], &token[i + 2], code, 16);
      ++i;
    }
    text += static_cast<char>(code);
  }
  return text;
}

void Scanner::skip() {
  int depth = 0;
  do {
    if (token_.empty()) fail();
    depth +=
        is_one_of(token_, {"(", "[", "{"}) - is_one_of(token_, {")", "]", "}"});
    take();
  } while (depth > 0);
}

void Scanner::skip_line() {
  while (!at_line_end()) take();
  take();
}

void Scanner::fail() const {
  throw Unsupported(
      "the construct of LLVM's that has '" + Text(token_) +
      Text(rest_.substr(0, std::min<std::size_t>(rest_.find('\n'), 60))) + "'");
}

}  // namespace lowering
