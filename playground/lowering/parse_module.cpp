// Variables, functions and metadata.
#include "lowering/parser.h"

namespace lowering {

void Parser::parse_module() {
  for (; !in_.peek().empty(); in_.skip_line()) {
    const std::string_view first = in_.peek();
    if (first.starts_with('%')) {
      Type& type = named_type(in_.take_text());
      in_.expect("=");
      in_.expect("type");
      if (in_.peek() != "opaque") type = parse_structure(in_.accept("<"));
    } else if (first.starts_with('@') && !first.starts_with("@llvm.")) {
      parse_variable();
    } else if (in_.accept("define")) {
      parse_function();
    } else if (in_.accept("attributes")) {
      parse_attribute_group();
    } else if (first.starts_with('!') &&
               first.find_first_not_of("!0123456789") == first.npos) {
      parse_node();
    }
  }
}

void Parser::parse_variable() {
  Value& variable = take_name();
  in_.expect("=");
  while (!in_.accept("global") && !in_.accept("constant")) {
    if (in_.accept("addrspace")) {
      in_.expect("(");
      variable.address_space = static_cast<unsigned>(in_.take_number());
      in_.expect(")");
    } else if (in_.at_word()) {
      parse_attribute(variable.attributes);
    } else {
      in_.fail();
    }
  }
  variable.element = parse_type();
  if (!variable.attributes.has("external"))
    variable.operands = {parse_value(variable.element)};
  parse_trailer(variable);
  module_.variables.push_back(&variable);
}

void Parser::parse_function() {
  locals_.clear();
  Function& function = module_.functions.emplace_back();
  Attributes attributes;
  parse_attributes_before_type(attributes);
  function.result = parse_type();
  Value& symbol = take_name();
  symbol.attributes = attributes;
  function.symbol = &symbol;

  in_.expect("(");
  for (; !in_.accept(")"); in_.accept(",")) {
    if (in_.peek() == "...")
      throw Unsupported("a device function that takes '...'");
    const Type* type = parse_type();
    Attributes own;
    parse_attributes_before_value(own);
    if (!in_.peek().starts_with('%')) in_.fail();
    Value& argument = take_name();
    argument.kind = Value::Kind::argument;
    argument.type = type;
    argument.attributes = own;
    function.arguments.push_back(&argument);
  }
  parse_trailer(symbol);
  if (!symbol.indices.empty())
    function.attribute_group = static_cast<int>(symbol.indices[0]);
  in_.expect("{");
  parse_body(function);
}

// clang is told to keep names, so the first block has a label too.
void Parser::parse_body(Function& function) {
  Value* block = nullptr;
  for (; in_.peek() != "}"; in_.skip_line()) {
    if (in_.peek().empty()) in_.fail();
    if (in_.at_line_end() || in_.peek().starts_with("#dbg")) continue;
    Scanner ahead = in_;
    ahead.take();
    if (ahead.peek() == ":") {
      block = &take_name();
      block->kind = Value::Kind::block;
      function.blocks.push_back(block);
      continue;
    }
    if (!block) {
      block = &module_.values.emplace_back();
      locals_[std::to_string(function.arguments.size())] = block;
      function.blocks.push_back(block);
    }
    const bool is_named = ahead.peek() == "=";
    Value& instruction = is_named ? take_name() : module_.values.emplace_back();
    if (is_named) in_.take();
    instruction.kind = Value::Kind::instruction;
    instruction.type = nothing_;
    parse_operation(instruction);
    parse_trailer(instruction);
    block->instructions.push_back(&instruction);
  }
}

void Parser::parse_node() {
  Node& node = module_.nodes[static_cast<int>(in_.take_number())];
  while (!in_.at_line_end()) {
    const std::string_view field = in_.take();
    if (!in_.accept(":") || in_.peek() == "null") continue;
    if (field == "line") node.line = static_cast<unsigned>(in_.take_number());
    if (field == "column")
      node.column = static_cast<unsigned>(in_.take_number());
    if (field == "scope") node.scope = static_cast<int>(in_.take_number());
    if (field == "file") node.file = static_cast<int>(in_.take_number());
    if (field == "inlinedAt")
      node.inlined_at = static_cast<int>(in_.take_number());
    if (field == "filename") node.path = in_.take_text();
  }
}

void Parser::parse_attribute_group() {
  auto& group = module_.attribute_groups[static_cast<int>(in_.take_number())];
  while (!in_.at_line_end()) {
    const Text key = in_.take_text();
    if (in_.accept("=")) group[key] = in_.take_text();
  }
}

void parse(std::string_view text, Module& module) {
  Parser(text, module).parse_module();
}

}  // namespace lowering
