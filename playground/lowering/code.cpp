#include "lowering/code.h"

#include <cstdio>

namespace lowering {

using std::to_string;

Text typed(char letter, unsigned bits) {
  return Text(".") + letter + to_string(bits);
}

Text literal(std::uint64_t value, const Leaf& leaf) {
  if (!leaf.is_real || leaf.bits == 16) return to_string(value);
  char text[20];
  std::snprintf(text, sizeof text, leaf.bits == 32 ? "0f%08llX" : "0d%016llX",
                static_cast<unsigned long long>(value));
  return text;
}

Text Code::new_register(unsigned bits) {
  if (bits == 1) return "%p_" + to_string(predicates_++);
  return bits > 32 ? "%rd_" + to_string(double_words_++)
                   : "%r_" + to_string(words_++);
}

Text Code::new_label() { return "$L_" + to_string(labels_++); }

Text Code::declarations() const {
  return "  .reg .pred %p_<" + to_string(predicates_ + 1) +
         ">;\n  .reg .b32 %r_<" + to_string(words_ + 1) +
         ">;\n  .reg .b64 %rd_<" + to_string(double_words_ + 1) + ">;\n";
}

void Code::emit(const Text& opcode, const std::vector<Text>& operands) {
  text_ += "  " + opcode;
  for (const char* separator = " "; const Text& operand : operands)
    text_.append(std::exchange(separator, ", ")).append(operand);
  text_ += ";\n";
}

Text Code::compute(const Text& opcode, unsigned bits,
                   std::vector<Text> sources) {
  sources.insert(sources.begin(), new_register(bits));
  emit(opcode, sources);
  return sources[0];
}

Text Code::integer(const Text& opcode, char letter, unsigned bits,
                   std::vector<Text> sources) {
  return compute(opcode + typed(letter, room_for(bits)), room_for(bits),
                 std::move(sources));
}

void Code::move(const Text& to, const Text& from, unsigned bits) {
  emit(bits == 1 ? "mov.pred" : "mov" + typed('b', room_for(bits)), {to, from});
}

Text Code::compare(const Text& relation, char letter, unsigned bits,
                   const Text& a, const Text& b) {
  return compute("setp." + relation + typed(letter, room_for(bits)), 1, {a, b});
}

Text Code::select(unsigned bits, const Text& condition, const Text& yes,
                  const Text& no) {
  return from_number(
      integer("selp", 'b', bits,
              {as_number(yes, bits), as_number(no, bits), condition}),
      bits);
}

Text Code::masked(const Text& value, unsigned bits) {
  if (bits == room_for(bits)) return value;
  return integer("and", 'b', bits, {value, to_string(low_ones(bits))});
}

Text Code::with_sign(const Text& value, unsigned bits) {
  if (bits == room_for(bits)) return value;
  if (bits == 8 || bits == 16)
    return compute("cvt.s32" + typed('s', bits), 32, {value});
  return integer("bfe", 's', bits, {value, "0", to_string(bits)});
}

Text Code::resized(const Text& value, unsigned from, unsigned to,
                   bool is_signed) {
  const bool extends_sign = is_signed && to > from;
  const char letter = extends_sign ? 's' : 'u';
  Text result = extends_sign ? with_sign(value, from) : value;
  if (room_for(from) != room_for(to)) {
    result = compute(
        "cvt" + typed(letter, room_for(to)) + typed(letter, room_for(from)),
        room_for(to), {result});
  }
  return extends_sign || to < from ? masked(result, to) : result;
}

Text Code::as_number(const Text& value, unsigned bits) {
  return bits == 1 ? compute("selp.u32", 32, {"1", "0", value}) : value;
}

Text Code::from_number(const Text& value, unsigned bits) {
  return bits == 1 ? compare("ne", 'u', 32, value, "0") : value;
}

Text Code::slice(const std::vector<Piece>& pieces, const Leaf& wanted) {
  const std::uint64_t begin = wanted.offset, end = begin + wanted.size();
  const unsigned room = room_for(wanted.bits);
  std::vector<const Piece*> inside;
  for (const Piece& piece : pieces) {
    if (piece.leaf.offset < end &&
        piece.leaf.offset + piece.leaf.size() > begin)
      inside.push_back(&piece);
  }
  if (wanted.bits == 64 && inside.size() == 2 &&
      inside[0]->leaf.offset == begin && inside[0]->leaf.bits == 32 &&
      inside[1]->leaf.bits == 32)
    return compute("mov.b64", 64,
                   {"{" + inside[0]->value + ", " + inside[1]->value + "}"});

  Text result;
  bool has_surplus = false;
  for (const Piece* piece : inside) {
    const Leaf& leaf = piece->leaf;
    Text part = piece->value;
    if (leaf.offset < begin)
      part = integer("shr", 'u', leaf.bits,
                     {part, to_string(8 * (begin - leaf.offset))});
    part = resized(part, room_for(leaf.bits), room);
    if (leaf.offset > begin)
      part = integer("shl", 'b', room,
                     {part, to_string(8 * (leaf.offset - begin))});
    result = result.empty() ? part : integer("or", 'b', room, {result, part});
    has_surplus = 8 * leaf.offset + leaf.bits > 8 * begin + wanted.bits;
  }
  if (result.empty()) return "0";  // Padding.
  return has_surplus ? masked(result, wanted.bits) : result;
}

}  // namespace lowering
