#include "ptx/literals.h"

#include <bit>
#include <charconv>
#include <locale>
#include <sstream>

namespace warpsim::ptx {
namespace {

using Kind = Operand::Kind;

template <class T>
bool read_whole(std::string_view text, T& value, int base) {
  const char* first = text.data();
  const char* end = first + text.size();
  const auto result = std::from_chars(first, end, value, base);
  return result.ec == std::errc{} && result.ptr == end;
}

bool read_number(std::string_view text, Literal& literal) {
  const int prefix = text.size() > 2 && text[0] == '0' ? text[1] | ' ' : 0;
  if (prefix == 'f' || prefix == 'd') {
    literal.kind = prefix == 'f' ? Kind::f32 : Kind::f64;
    return text.size() == (prefix == 'f' ? 10 : 18) &&
           read_whole(text.substr(2), literal.bits, 16);
  }
  if (prefix != 'x' && text.find_first_of(".eE") != std::string_view::npos) {
    double value = 0;
    // Not every C++ library has from_chars for doubles.
    std::istringstream digits{std::string(text)};
    digits.imbue(std::locale::classic());
    const bool read = digits >> value && digits.eof();
    literal = {Kind::f64, std::bit_cast<std::uint64_t>(value)};
    return read;
  }
  if (text.ends_with('U')) text.remove_suffix(1);
  if (prefix == 'x') return read_whole(text.substr(2), literal.bits, 16);
  if (prefix == 'b') return read_whole(text.substr(2), literal.bits, 2);
  return read_whole(text, literal.bits, text.starts_with('0') ? 8 : 10);
}

Literal parse_number(Lexer& lexer) {
  Literal literal;
  if (!lexer.at(Token::Kind::number) ||
      !read_number(lexer.peek().text, literal)) {
    lexer.fail_expecting("a number");
  }
  lexer.take();
  return literal;
}

std::uint64_t integer_of(const Lexer& lexer, Literal literal) {
  if (literal.kind != Kind::integer) lexer.fail("an integer is needed here");
  return literal.bits;
}

// 0 for what is no binary operator.
int precedence_of(const Token& token) {
  if (token.kind != Token::Kind::symbol) return 0;
  switch (token.text[0]) {
    case '|':
      return 1;
    case '^':
      return 2;
    case '&':
      return 3;
    case '<':
    case '>':
      return token.text.size() == 2 ? 4 : 0;
    case '+':
    case '-':
      return 5;
    case '*':
    case '/':
    case '%':
      return 6;
    default:
      return 0;
  }
}

std::uint64_t apply(const Lexer& lexer, char operation, std::uint64_t a,
                    std::uint64_t b) {
  const auto signed_a = static_cast<std::int64_t>(a);
  const auto signed_b = static_cast<std::int64_t>(b);
  if ((operation == '/' || operation == '%') && b == 0) {
    lexer.fail("division by zero");
  }
  switch (operation) {
    case '|':
      return a | b;
    case '^':
      return a ^ b;
    case '&':
      return a & b;
    case '<':
      return a << (b % 64);
    case '>':
      return static_cast<std::uint64_t>(signed_a >> (b % 64));
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '/':
      return signed_b == -1 ? -a
                            : static_cast<std::uint64_t>(signed_a / signed_b);
    default:
      return a % b;
  }
}

Literal parse_binary(Lexer& lexer, int weakest, unsigned depth);

Literal parse_unary(Lexer& lexer, unsigned depth) {
  if (lexer.at(Token::Kind::number)) return parse_number(lexer);
  depth = lexer.deeper(depth);
  if (lexer.accept("WARP_SZ")) return {Kind::integer, 32};
  if (lexer.accept("+")) return parse_unary(lexer, depth);
  if (lexer.accept("~")) {
    return {Kind::integer, ~integer_of(lexer, parse_unary(lexer, depth))};
  }
  if (lexer.accept("!")) {
    const std::uint64_t value = integer_of(lexer, parse_unary(lexer, depth));
    return {Kind::integer, value == 0 ? 1U : 0U};
  }
  if (lexer.accept("-")) {
    const Literal value = parse_unary(lexer, depth);
    if (value.kind == Kind::integer) return {value.kind, -value.bits};
    const int sign = value.kind == Kind::f32 ? 31 : 63;
    return {value.kind, value.bits ^ (std::uint64_t{1} << sign)};
  }
  if (!lexer.accept("(")) lexer.fail_expecting("a number");
  const Literal value = parse_binary(lexer, 1, depth);
  lexer.expect(")");
  return value;
}

Literal parse_binary(Lexer& lexer, int weakest, unsigned depth) {
  Literal left = parse_unary(lexer, depth);
  for (;;) {
    const int precedence = precedence_of(lexer.peek());
    if (precedence < weakest) return left;
    const char operation = lexer.take().text[0];
    const Literal right =
        parse_binary(lexer, precedence + 1, lexer.deeper(depth));
    left.bits = apply(lexer, operation, integer_of(lexer, left),
                      integer_of(lexer, right));
  }
}

}  // namespace

std::uint64_t literal_as(Type type, Kind kind, std::uint64_t bits) {
  if (kind == Kind::f64 && size_of(type) == 4) {
    return std::bit_cast<std::uint32_t>(
        static_cast<float>(std::bit_cast<double>(bits)));
  }
  if (kind == Kind::f32 && type == Type::f64) {
    return std::bit_cast<std::uint64_t>(
        double{std::bit_cast<float>(static_cast<std::uint32_t>(bits))});
  }
  return bits;
}

Literal parse_constant(Lexer& lexer) { return parse_binary(lexer, 1, 0); }

std::uint64_t parse_integer(Lexer& lexer) {
  return integer_of(lexer, parse_constant(lexer));
}

std::uint32_t parse_count(Lexer& lexer, std::uint32_t limit) {
  const std::uint64_t count = integer_of(lexer, parse_number(lexer));
  if (count > limit) {
    lexer.fail(std::to_string(count) + " is past the limit of " +
               std::to_string(limit));
  }
  return static_cast<std::uint32_t>(count);
}

std::uint64_t parse_offset(Lexer& lexer) {
  return lexer.at("+") || lexer.at("-") ? parse_integer(lexer) : 0;
}

std::string parse_string(Lexer& lexer) {
  std::string_view text = lexer.expect(Token::Kind::string, "a string");
  text = text.substr(1, text.size() - 2);
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned octal = 0;
    if (text[i] != '\\') {
      result += text[i];
    } else if (text.size() - i > 3 &&
               read_whole(text.substr(i + 1, 3), octal, 8)) {
      result += static_cast<char>(octal);  // How nvcc writes what is not ASCII.
      i += 3;
    } else {
      ++i;
      result += text[i] == 't' ? '\t' : text[i];
    }
  }
  return result;
}

}  // namespace warpsim::ptx
