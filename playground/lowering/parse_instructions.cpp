// Instructions, and the constant expressions that have their form.
#include "lowering/parser.h"

namespace lowering {

void Parser::parse_operation(Value& value) {
  if (is_one_of(in_.peek(), {"tail", "notail", "musttail"})) in_.take();
  const std::string_view opcode = value.opcode = in_.take();
  const bool is_constant = value.kind == Value::Kind::expression;
  parse_attributes_before_type(value.attributes);
  if (opcode == "call") return parse_call(value);
  if (is_one_of(opcode, {"br", "switch", "phi", "ret", "unreachable"}))
    return parse_control(value);
  if (is_one_of(opcode,
                {"alloca", "load", "store", "atomicrmw", "cmpxchg", "fence"}))
    return parse_access(value);

  if (is_constant) in_.expect("(");
  if (opcode == "getelementptr") {
    value.element = parse_type();
    in_.expect(",");
  }
  std::vector<const Value*>& operands = value.operands;
  operands.push_back(parse_typed());
  value.type = operands[0]->type;
  if (in_.accept("to")) value.type = parse_type();

  const bool has_members = opcode == "extractvalue" || opcode == "insertvalue";
  const bool repeats_type =
      is_constant || has_members ||
      is_one_of(opcode, {"getelementptr", "select", "extractelement",
                         "insertelement", "shufflevector"});
  while (in_.accept(",") && !in_.peek().starts_with('!')) {
    if (has_members && in_.at_number()) {
      value.indices.push_back(in_.take_number());
    } else {
      operands.push_back(repeats_type ? parse_typed()
                                      : parse_value(value.type));
    }
  }
  if (is_constant) in_.expect(")");

  const auto vector_of = [this](const Type* member, const Type* like) {
    return like->kind == Type::Kind::vector
               ? make({like->kind, 0, like->count, {member}})
               : member;
  };
  if (opcode == "icmp" || opcode == "fcmp")
    value.type = vector_of(boolean_, value.type);
  if (opcode == "select") value.type = operands.at(1)->type;
  if (opcode == "extractelement") value.type = &value.type->scalar();
  if (opcode == "shufflevector")
    value.type = vector_of(&value.type->scalar(), operands.at(2)->type);
  if (opcode == "extractvalue") {
    for (const std::uint64_t index : value.indices)
      value.type = &value.type->member(index);
  }
}

void Parser::parse_call(Value& call) {
  call.type = parse_type();
  if (in_.peek() == "(") {
    call.attributes.words.emplace_back("variadic");
    in_.skip();
  }
  const Value* callee = nullptr;
  if (in_.accept("asm")) {
    call.opcode = "asm";
    while (in_.at_word()) call.attributes.words.push_back(in_.take());
    call.text = in_.take_text();
    in_.expect(",");
    call.constraints = in_.take_text();
  } else {
    callee = parse_value(pointer_);
  }
  in_.expect("(");
  for (; !in_.accept(")"); in_.accept(",")) {
    const Type* type = parse_type();
    parse_attributes_before_value(call.argument_attributes.emplace_back());
    call.operands.push_back(parse_value(type));
  }
  if (callee) call.operands.push_back(callee);
}

void Parser::parse_control(Value& value) {
  if (value.opcode == "phi") {
    value.type = parse_type();
    for (; in_.accept("["); in_.accept(",")) {
      value.operands.push_back(parse_value(value.type));
      in_.expect(",");
      value.operands.push_back(parse_value(nothing_));
      in_.expect("]");
    }
    return;
  }
  if (in_.accept("void")) return;
  for (; in_.peek() != "[" || value.opcode == "ret"; in_.accept(",")) {
    if (!at_type()) return;
    value.operands.push_back(parse_typed());
  }
  in_.take();
  while (!in_.accept("]")) {
    if (!in_.accept("\n") && !in_.accept(","))
      value.operands.push_back(parse_typed());
  }
}

void Parser::parse_access(Value& value) {
  if (value.opcode == "alloca" || value.opcode == "load") {
    value.element = parse_type();
    in_.accept(",");
  }
  for (; at_type(); in_.accept(",")) value.operands.push_back(parse_typed());
  if (value.opcode == "alloca") value.type = pointer_;
  if (value.opcode == "load") value.type = value.element;
  if (value.opcode == "atomicrmw") value.type = value.operands.at(1)->type;
  if (value.opcode == "cmpxchg")
    value.type = make(
        {Type::Kind::structure, 0, 0, {value.operands.at(1)->type, boolean_}});
}

// The rest of the line, up to any body.
void Parser::parse_trailer(Value& value) {
  while (!in_.at_line_end() && in_.peek() != "{") {
    if (in_.accept("!dbg")) {
      value.place = static_cast<int>(in_.take_number());
    } else if (in_.accept("section")) {
      value.text = in_.take_text();
    } else if (in_.at_word()) {
      parse_attribute(value.attributes);
    } else if (in_.peek().starts_with('#')) {
      value.indices = {in_.take_number()};
    } else {
      in_.skip();
    }
  }
}

}  // namespace lowering
