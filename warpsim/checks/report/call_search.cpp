#include "checks/report/call_search.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <span>

namespace warpsim::checks {
namespace {

struct Token {
  std::string_view text;
  std::uint32_t line;
};
using Tokens = std::span<const Token>;

bool is_word(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_' || c >= 0x80;
}

/// The length of the comment, literal, word or sign that `rest` starts with.
std::size_t token_length(std::string_view rest) {
  const auto through = [rest](std::string_view end) {
    const std::size_t at = rest.find(end, 2);
    return at == std::string_view::npos ? rest.size() : at + end.size();
  };
  if (rest.starts_with("//")) return through("\n");
  if (rest.starts_with("/*")) return through("*/");
  if (rest.starts_with("<<<")) return 3;
  std::size_t length = 1;
  if (rest[0] == '"' || rest[0] == '\'') {
    while (length < rest.size() && rest[length] != rest[0] &&
           rest[length] != '\n') {
      length += rest[length] == '\\' ? 2 : 1;
    }
    return std::min(length + 1, rest.size());
  }
  const bool is_number = rest[0] >= '0' && rest[0] <= '9';
  while (is_word(rest[0]) && length < rest.size() &&
         (is_word(rest[length]) || (is_number && rest[length] == '\''))) {
    ++length;
  }
  return length;
}

std::vector<Token> tokenise(std::string_view source) {
  std::vector<Token> tokens;
  for (std::uint32_t line = 1; !source.empty();) {
    const std::string_view text = source.substr(0, token_length(source));
    if (std::isspace(static_cast<unsigned char>(text[0])) == 0 &&
        !text.starts_with("//") && !text.starts_with("/*")) {
      tokens.push_back({text, line});
    }
    line += std::ranges::count(text, '\n');
    source.remove_prefix(text.size());
  }
  return tokens;
}

/// Takes the first token if it is `text`.
bool take(Tokens& tokens, std::string_view text) {
  if (tokens.empty() || tokens.front().text != text) return false;
  tokens = tokens.subspan(1);
  return true;
}

/// Takes the tokens up to the first `end` outside `open`...`end`, and that too.
Tokens take_until(Tokens& tokens, std::string_view open, std::string_view end) {
  std::size_t length = 0;
  for (int depth = 0; length < tokens.size(); ++length) {
    if (tokens[length].text == open) ++depth;
    if (tokens[length].text == end && depth-- == 0) break;
  }
  const Tokens taken = tokens.first(length);
  tokens = tokens.subspan(std::min(length + 1, tokens.size()));
  return taken;
}

/// Takes one argument, and the comma or bracket that ends it.
Tokens take_argument(Tokens& tokens) {
  const Tokens all = tokens;
  while (!tokens.empty()) {
    const std::size_t length = all.size() - tokens.size();
    if (take(tokens, ",") || take(tokens, ")") || take(tokens, ">")) {
      return all.first(length);
    }
    if (take(tokens, "(")) {
      take_until(tokens, "(", ")");
    } else {
      tokens = tokens.subspan(1);
    }
  }
  return all;
}

std::optional<std::uint32_t> literal(Tokens expression) {
  if (expression.size() != 1) return std::nullopt;
  const std::string_view text = expression.front().text;
  std::uint32_t value = 0;
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  if (error != std::errc() || end != last) return std::nullopt;
  return value;
}

/// False only if the expression has a literal that `extent` contradicts.
bool may_equal(Tokens expression, Dim3 extent) {
  if (const auto value = literal(expression)) return extent == Dim3{*value};
  if (!take(expression, "dim3") || !take(expression, "(")) return true;
  return std::ranges::all_of(
      std::array{extent.x, extent.y, extent.z}, [&](std::uint32_t side) {
        const Tokens part = take_argument(expression);
        return side == (part.empty() ? 1 : literal(part).value_or(side));
      });
}

/// Whether the tokens after the callee's name make the call that is sought.
bool is_sought(Tokens rest, const CallQuery& query) {
  if (take(rest, "<")) take_until(rest, "<", ">");
  if (!query.launch) return take(rest, "(");
  return take(rest, "<<<") &&
         may_equal(take_argument(rest), query.launch->grid) &&
         may_equal(take_argument(rest), query.launch->block);
}

bool next_statement_reads_error(Tokens rest) {
  take_until(rest, "", ";");
  return std::ranges::any_of(take_until(rest, "", ";"), [](const Token& token) {
    return token.text == "cudaGetLastError" ||
           token.text == "cudaPeekAtLastError";
  });
}

/// After a function's name: how many tokens are left when its body has ended.
std::optional<std::size_t> left_after_body(Tokens rest) {
  if (!take(rest, "(")) return std::nullopt;
  take_until(rest, "(", ")");
  take(rest, "const");
  take(rest, "noexcept");
  if (!take(rest, "{")) return std::nullopt;
  take_until(rest, "{", "}");
  return rest.size();
}

}  // namespace

bool early_return_follows(std::string_view source, std::uint32_t line) {
  const std::vector<Token> tokens = tokenise(source);
  Tokens rest(std::ranges::lower_bound(tokens, line, {}, &Token::line),
              tokens.end());
  take_until(rest, "", ";");
  for (; !take(rest, "return"); take_until(rest, "", ";")) {
    if (rest.empty() || take(rest, "}") || take(rest, "if") ||
        take(rest, "for") || take(rest, "while"))
      return false;
  }
  take_until(rest, "", ";");
  // The brace that ends a function is taken to start its line.
  return !rest.empty() && rest.front().text.data()[-1] != '\n';
}

std::vector<CallMatch> search_calls(std::string_view source,
                                    const CallQuery& query) {
  const std::vector<Token> tokens = tokenise(source);
  std::vector<CallMatch> matches;
  std::size_t left_after_caller = tokens.size();
  for (Tokens rest = tokens; !rest.empty();) {
    const Token token = rest.front();
    rest = rest.subspan(1);
    if (token.text == query.caller) {
      left_after_caller = left_after_body(rest).value_or(left_after_caller);
    }
    if (token.text == query.callee && is_sought(rest, query)) {
      matches.push_back({token.line, rest.size() > left_after_caller,
                         next_statement_reads_error(rest)});
    }
  }
  return matches;
}

}  // namespace warpsim::checks
