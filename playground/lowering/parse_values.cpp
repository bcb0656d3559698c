// Types, attributes, names and constants.
#include <bit>
#include <cstdlib>

#include "lowering/parser.h"

namespace lowering {
namespace {

bool is_integer_type(std::string_view word) {
  return word.size() > 1 && word[0] == 'i' &&
         word.find_first_not_of("0123456789", 1) == word.npos;
}

bool starts_expression(std::string_view word) {
  return is_one_of(word,
                   {"getelementptr", "addrspacecast", "ptrtoint", "ptrtoaddr",
                    "inttoptr", "bitcast", "trunc", "add", "sub", "xor"});
}

// A conversion would make a signalling NaN quiet.
std::uint32_t single_from(std::uint64_t bits) {
  const auto value = std::bit_cast<double>(bits);
  if (value == value)
    return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  return static_cast<std::uint32_t>(bits >> 63 << 31 |
                                    (bits >> 29 & low_ones(31)));
}

}  // namespace

Type& Parser::named_type(const Text& name) {
  Type*& type = types_[name];
  if (!type) type = &module_.types.emplace_back(Type{Type::Kind::structure});
  return *type;
}

bool Parser::at_type() const {
  const std::string_view word = in_.peek();
  return word.starts_with('%') || is_integer_type(word) ||
         is_one_of(word, {"void", "label", "metadata", "ptr", "half", "bfloat",
                          "float", "double", "fp128", "[", "{", "<"});
}

const Type* Parser::parse_type() {
  using Kind = Type::Kind;
  if (!at_type()) in_.fail();
  if (in_.peek().starts_with('%')) return &named_type(in_.take_text());
  if (in_.peek() == "{") return make(parse_structure(false));
  const std::string_view word = in_.take();
  if (word == "<" && in_.peek() == "{") return make(parse_structure(true));
  if (word == "<" || word == "[") {
    Type type{word == "<" ? Kind::vector : Kind::array, 0, in_.take_number()};
    in_.expect("x");
    type.members = {parse_type()};
    in_.take();
    return make(type);
  }
  if (word == "ptr") {
    if (in_.accept("addrspace")) in_.skip();
    return pointer_;
  }
  if (is_one_of(word, {"void", "label", "metadata"})) return nothing_;
  if (is_integer_type(word))
    return make({Kind::integer,
                 static_cast<unsigned>(std::stoul(Text(word.substr(1))))});
  return make({Kind::real, word == "float"    ? 32U
                           : word == "double" ? 64U
                           : word == "fp128"  ? 128U
                                              : 16U});
}

Type Parser::parse_structure(bool is_packed) {
  Type type{.kind = Type::Kind::structure, .is_packed = is_packed};
  in_.expect("{");
  for (; !in_.accept("}"); in_.accept(","))
    type.members.push_back(parse_type());
  if (is_packed) in_.expect(">");
  return type;
}

void Parser::parse_attribute(Attributes& attributes) {
  if (in_.accept("align")) {
    attributes.alignment = in_.take_number();
  } else if (in_.accept("byval")) {
    in_.expect("(");
    attributes.by_value = parse_type();
    in_.expect(")");
  } else if (in_.peek().starts_with('"')) {
    in_.take();
    if (in_.accept("=")) in_.take();
  } else {
    attributes.words.push_back(in_.take());
    // A constant expression's operands follow these.
    if (in_.peek() == "(" &&
        !is_one_of(attributes.words.back(), {"inbounds", "nuw", "nusw", "nsw"}))
      in_.skip();
  }
}

void Parser::parse_attributes_before_type(Attributes& attributes) {
  while (in_.at_word() && !at_type()) parse_attribute(attributes);
}

void Parser::parse_attributes_before_value(Attributes& attributes) {
  while ((in_.at_word() || in_.peek().starts_with('"')) &&
         !starts_expression(in_.peek()) &&
         !is_one_of(in_.peek(), {"true", "false", "null", "undef", "poison",
                                 "zeroinitializer", "splat", "c", "asm"}))
    parse_attribute(attributes);
}

Value& Parser::take_name() {
  const bool is_global = in_.peek().starts_with('@');
  const Text name = in_.take_text();
  Value*& value = (is_global ? globals_ : locals_)[name];
  if (!value) {
    value = &module_.values.emplace_back();
    value->kind = is_global ? Value::Kind::global : Value::Kind::instruction;
    value->type = is_global ? pointer_ : nothing_;
    value->name = name;
  }
  return *value;
}

const Value* Parser::parse_value(const Type* type) {
  if (in_.peek().starts_with('%') || in_.peek().starts_with('@')) {
    Value& named = take_name();
    named.type = type;
    return &named;
  }
  Value& value = module_.values.emplace_back();
  value.type = type;
  if (in_.at_number()) {
    parse_number(value);
  } else if (is_one_of(in_.peek(), {"true", "false", "null"})) {
    value.kind = Value::Kind::number;
    value.bits = in_.take() == "true";
  } else if (in_.accept("zeroinitializer")) {
    value.kind = Value::Kind::zero;
  } else if (in_.accept("c")) {
    value.kind = Value::Kind::bytes;
    value.text = in_.take_text();
  } else if (starts_expression(in_.peek())) {
    value.kind = Value::Kind::expression;
    parse_operation(value);
  } else if (in_.peek().starts_with('!')) {
    in_.take();
  } else if (!in_.accept("undef") && !in_.accept("poison")) {
    parse_aggregate(value);
  }
  return &value;
}

void Parser::parse_number(Value& value) {
  value.kind = Value::Kind::number;
  const Text word(in_.take());
  const unsigned bits = value.type->bits;
  if (value.type->kind != Type::Kind::real) {
    unsigned __int128 number = 0;
    for (const char digit : word)
      number = digit == '-' ? 0 : number * 10 + (digit - '0');
    if (word[0] == '-') number = -number;
    value.bits = static_cast<std::uint64_t>(number) & low_ones(bits);
    value.high_bits = static_cast<std::uint64_t>(number >> 64);
  } else if (bits == 16) {
    value.bits =
        std::strtoull(word.c_str() + 3, nullptr, 16);  // After 0xH or 0xR.
  } else {
    value.bits =
        word.starts_with("0x")
            ? std::strtoull(word.c_str(), nullptr, 16)
            : std::bit_cast<std::uint64_t>(std::strtod(word.c_str(), nullptr));
    if (bits == 32) value.bits = single_from(value.bits);
  }
}

void Parser::parse_aggregate(Value& value) {
  value.kind = Value::Kind::aggregate;
  if (in_.accept("splat")) {
    in_.expect("(");
    value.operands.assign(value.type->count, parse_typed());
    in_.expect(")");
    return;
  }
  if (value.type->kind < Type::Kind::vector) in_.fail();
  const int brackets = value.type->is_packed ? 2 : 1;
  for (int i = 0; i < brackets; ++i) in_.take();
  for (; at_type(); in_.accept(",")) value.operands.push_back(parse_typed());
  for (int i = 0; i < brackets; ++i) in_.take();
}

}  // namespace lowering
