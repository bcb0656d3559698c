#include "lowering/variables.h"

#include <cctype>

#include "lowering/spaces.h"

namespace lowering {
namespace {

using std::to_string;

// `bytes` grows only as far as the last that is not zero.
void set_byte(std::vector<Text>& bytes, std::uint64_t at, Text value) {
  if (value == "0") return;
  if (bytes.size() <= at) bytes.resize(at + 1, "0");
  bytes[at] = std::move(value);
}

void put_address(std::vector<Text>& bytes, std::uint64_t at,
                 const Value& value) {
  const auto [base, offset] =
      based(value.opcode == "ptrtoint" ? *value.operands[0] : value);
  if (base->kind != Value::Kind::global ||
      space_of_variable(*base) == Space::shared)
    throw Unsupported("a variable whose first value is such an expression");
  for (Text mask = "0xFF"; mask.size() <= 10; mask += "00")
    set_byte(
        bytes, at++,
        mask + "(" + identifier(base->name) + "+" + to_string(offset) + ")");
}

void put(std::vector<Text>& bytes, std::uint64_t at, const Value& value) {
  if (value.kind == Value::Kind::number) {
    for (unsigned i = 0; i < value.type->stored_size(); ++i)
      set_byte(bytes, at + i,
               to_string((i < 8 ? value.bits : value.high_bits) >> i % 8 * 8 &
                         0xFF));
  } else if (value.kind == Value::Kind::bytes) {
    for (const unsigned char byte : value.text)
      set_byte(bytes, at++, to_string(byte));
  } else if (value.kind == Value::Kind::aggregate) {
    for (std::size_t i = 0; i < value.operands.size(); ++i)
      put(bytes, at + value.type->offset_of(i), *value.operands[i]);
  } else if (value.opcode == "inttoptr") {
    put(bytes, at, *value.operands[0]);
  } else if (value.kind != Value::Kind::zero &&
             value.kind != Value::Kind::undefined) {
    put_address(bytes, at, value);
  }
}

}  // namespace

Text identifier(std::string_view name) {
  Text text;
  for (const unsigned char c : name) {
    if (std::isalnum(c) || c == '_' || c == '$') {
      text += static_cast<char>(c);
    } else {
      text += c == '.' ? "$" : "$" + to_string(c);
    }
  }
  return text;
}

Text linkage_of(const Value& global) {
  if (global.attributes.has("external")) return ".extern ";
  return global.attributes.has("internal") || global.attributes.has("private")
             ? ""
             : ".visible ";
}

Text storage(const Text& name, std::uint64_t size, std::uint64_t alignment) {
  return ".align " + to_string(alignment) + " .b8 " + name + "[" +
         (size ? to_string(size) : "") + "]";
}

Text declare_variable(const Value& global) {
  const Space space = space_of_variable(global);
  const bool is_defined = !global.operands.empty();
  const std::uint64_t size =
      std::max<std::uint64_t>(global.element->size(), is_defined);
  Text text = linkage_of(global) + suffix_of(space) +
              (global.text == "managed" ? " .attribute(.managed) " : " ") +
              storage(identifier(global.name), size,
                      std::max(global.attributes.alignment,
                               global.element->alignment()));
  std::vector<Text> bytes;
  if (is_defined && space != Space::shared) put(bytes, 0, *global.operands[0]);
  for (const char* separator = " = {"; const Text& byte : bytes)
    text.append(std::exchange(separator, ", ")).append(byte);
  return text + (bytes.empty() ? ";\n" : "};\n");
}

}  // namespace lowering
