// Reads what clang writes. It is no validator: it passes over whatever does not
// change a program's meaning here.
#pragma once

#include <unordered_map>

#include "lowering/scanner.h"

namespace lowering {

class Parser {
 public:
  Parser(std::string_view text, Module& module) : in_(text), module_(module) {}

  void parse_module();

 private:
  // parse_values.cpp
  const Type* make(Type type) {
    return &module_.types.emplace_back(std::move(type));
  }
  Type& named_type(const Text& name);
  bool at_type() const;
  const Type* parse_type();
  Type parse_structure(bool is_packed);
  void parse_attribute(Attributes& attributes);
  void parse_attributes_before_type(Attributes& attributes);
  void parse_attributes_before_value(Attributes& attributes);
  Value& take_name();
  const Value* parse_value(const Type* type);
  const Value* parse_typed() { return parse_value(parse_type()); }
  void parse_number(Value& value);
  void parse_aggregate(Value& value);

  // parse_instructions.cpp
  void parse_operation(Value& value);
  void parse_call(Value& call);
  void parse_control(Value& value);
  void parse_access(Value& value);
  void parse_trailer(Value& value);

  // parse_module.cpp
  void parse_variable();
  void parse_function();
  void parse_body(Function& function);
  void parse_node();
  void parse_attribute_group();

  Scanner in_;
  Module& module_;
  std::unordered_map<Text, Type*> types_;
  std::unordered_map<Text, Value*> globals_, locals_;
  const Type* nothing_ = make({});
  const Type* boolean_ = make({Type::Kind::integer, 1});
  const Type* pointer_ = make({Type::Kind::pointer, 32});
};

}  // namespace lowering
