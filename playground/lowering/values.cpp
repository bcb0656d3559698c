// Constants, and the instructions that go from values to values.
#include "lowering/function.h"
#include "lowering/scanner.h"

namespace lowering {

FunctionLowering::Parts FunctionLowering::parts(const Value& value) {
  using Kind = Value::Kind;
  if (const auto known = parts_.find(&value); known != parts_.end())
    return known->second;
  if (value.kind == Kind::global || addresses_.contains(&value) ||
      is_one_of(value.opcode, {"getelementptr", "addrspacecast"}))
    return {in_register(address(value), Space::generic)};
  if (value.kind == Kind::expression || value.opcode == "fmul")
    return evaluate(value);

  Parts all;
  if (value.kind == Kind::aggregate) {
    for (const Value* member : value.operands)
      std::ranges::move(parts(*member), std::back_inserter(all));
    return all;
  }
  for (const Leaf& leaf : leaves_of(*value.type)) {
    const std::uint64_t bits =
        value.kind == Kind::bytes
            ? static_cast<unsigned char>(value.text.at(all.size()))
        : all.empty() ? value.bits
                      : value.high_bits;
    if (value.kind == Kind::undefined) {
      // Never written, so that the checks see it as undefined too.
      const Text unset = code_.new_register(leaf.bits);
      all.push_back(leaf.bits == 1 ? unset : code_.masked(unset, leaf.bits));
    } else {
      all.push_back(leaf.bits == 1
                        ? code_.compute("mov.pred", 1, {bits ? "-1" : "0"})
                        : literal(bits, leaf));
    }
  }
  return all;
}

FunctionLowering::Parts FunctionLowering::evaluate(const Value& operation) {
  const std::string_view opcode = operation.opcode;
  if (opcode == "call") return lower_call(operation);
  if (opcode == "asm") return lower_assembly(operation);
  if (is_one_of(opcode, {"atomicrmw", "cmpxchg", "fence"}))
    return lower_atomic(operation);
  if (opcode == "freeze") return parts(*operation.operands[0]);
  if (opcode == "select") return select(operation);
  if (opcode == "bitcast") return bit_cast(operation);
  if (opcode.starts_with("extract") || opcode.starts_with("insert") ||
      opcode == "shufflevector")
    return rearrange(operation);
  if (const auto fused = fuse(operation)) return {*fused};
  return for_each_element(operation, operation.operands.size());
}

Numbers FunctionLowering::numbers(const Value& value) {
  const Type& type = value.type->scalar();
  const Parts all = parts(value);
  Numbers found;
  for (std::size_t i = 0; i < all.size(); ++i) {
    Number& number = found.emplace_back(Number{&type, all[i]});
    if (type.bits > 64) number.high = all[++i];
    if (value.kind == Value::Kind::number) number.constant = value.bits;
  }
  return found;
}

FunctionLowering::Parts FunctionLowering::for_each_element(
    const Value& operation, std::size_t count, std::string_view intrinsic) {
  std::vector<Numbers> operands;
  for (std::size_t i = 0; i < count; ++i)
    operands.push_back(numbers(*operation.operands[i]));
  Parts results;
  for (std::size_t i = 0; i < std::max<std::uint64_t>(operation.type->count, 1);
       ++i) {
    Numbers in;
    for (const Numbers& operand : operands)
      in.push_back(operand.at(i % operand.size()));
    if (!intrinsic.empty()) {
      results.push_back(
          call_intrinsic(code_, intrinsic, operation.type->scalar(), in));
      continue;
    }
    const Number result = operate(code_, operation, in);
    results.push_back(result.low);
    if (!result.high.empty()) results.push_back(result.high);
  }
  return results;
}

FunctionLowering::Parts FunctionLowering::select(const Value& operation) {
  const Parts conditions = parts(*operation.operands[0]);
  const Value &first = *operation.operands[1], &second = *operation.operands[2];
  // How LLVM writes a && b and a || b.
  if (operation.type->bits == 1 && second.kind == Value::Kind::number &&
      second.bits == 0)
    return {code_.compute("and.pred", 1, {conditions[0], single(first)})};
  if (operation.type->bits == 1 && first.kind == Value::Kind::number &&
      first.bits == 1)
    return {code_.compute("or.pred", 1, {conditions[0], single(second)})};
  const Parts yes = parts(first), no = parts(second);
  Parts chosen;
  for (const Leaf& leaf : leaves_of(*operation.type)) {
    const std::size_t i = chosen.size();
    chosen.push_back(
        code_.select(leaf.bits, conditions[i * conditions.size() / yes.size()],
                     yes[i], no[i]));
  }
  return chosen;
}

FunctionLowering::Parts FunctionLowering::bit_cast(const Value& operation) {
  const Value& source = *operation.operands[0];
  if (source.type->scalar().bits % 8 != 0 ||
      operation.type->scalar().bits % 8 != 0)
    throw Unsupported("a vector of single bits");
  return from_pieces(pieces(source), *operation.type);
}

FunctionLowering::Parts FunctionLowering::rearrange(const Value& operation) {
  const std::vector<const Value*>& operands = operation.operands;
  const bool extracts = operation.opcode.starts_with("extract");
  Parts whole = parts(*operands[0]);
  const Type* type = operands[0]->type;
  if (operation.opcode.ends_with("value")) {
    auto first = whole.begin();
    for (const std::uint64_t index : operation.indices) {
      for (std::uint64_t i = 0; i < index; ++i)
        first += std::ssize(leaves_of(type->member(i)));
      type = &type->member(index);
    }
    if (extracts) return {first, first + std::ssize(leaves_of(*type))};
    std::ranges::copy(parts(*operands[1]), first);
    return whole;
  }

  const unsigned bits = type->scalar().bits;
  const Value& index = *operands.back();
  if (bits > 64) throw Unsupported("a vector of numbers of 128 bits");
  if (operation.opcode == "shufflevector") {
    std::ranges::move(parts(*operands[1]), std::back_inserter(whole));
    Parts picked(index.type->count, whole[0]);
    for (std::size_t i = 0; i < index.operands.size(); ++i)
      picked[i] = whole.at(index.operands[i]->bits);
    return picked;
  }
  Text element = extracts ? whole[0] : single(*operands[1]);
  for (std::size_t i = 0; i < whole.size(); ++i) {
    Text& target = extracts ? element : whole[i];
    const Text& source = extracts ? whole[i] : element;
    if (index.kind != Value::Kind::number) {
      target = code_.select(bits,
                            code_.compare("eq", 'u', index.type->bits,
                                          single(index), std::to_string(i)),
                            source, target);
    } else if (index.bits == i) {
      target = source;
    }
  }
  return extracts ? Parts{element} : whole;
}

// As nvcc does, so that results agree to the last bit where they can.
bool FunctionLowering::can_fuse(const Value& sum, const Value& product) const {
  return is_one_of(sum.opcode, {"fadd", "fsub"}) && product.opcode == "fmul" &&
         sum.type->kind == Type::Kind::real && sum.attributes.has("contract") &&
         product.attributes.has("contract") &&
         block_of_.at(&sum) == block_of_.at(&product);
}

std::optional<Text> FunctionLowering::fuse(const Value& sum) {
  const Value &a = *sum.operands.front(), &b = *sum.operands.back();
  if (!can_fuse(sum, a) && !can_fuse(sum, b)) return {};
  const bool takes_second =
      !can_fuse(sum, a) ||
      (can_fuse(sum, b) && users_[&a].size() > users_[&b].size());
  const Value& product = takes_second ? b : a;
  const Text type = real_suffix(*sum.type);
  Parts sources{single(*product.operands[0]), single(*product.operands[1]),
                single(takes_second ? a : b)};
  if (sum.opcode == "fsub") {
    Text& negated = sources[takes_second ? 0 : 2];
    negated = code_.compute("neg" + type, sum.type->bits, {negated});
  }
  return code_.compute("fma.rn" + type, sum.type->bits, sources);
}

std::vector<Piece> FunctionLowering::pieces(const Value& value,
                                            std::uint64_t offset) {
  const Parts all = parts(value);
  std::vector<Piece> found;
  for (Leaf leaf : leaves_of(*value.type)) {
    leaf.offset += offset;
    found.push_back({leaf, code_.as_number(all[found.size()], leaf.bits)});
  }
  return found;
}

FunctionLowering::Parts FunctionLowering::from_pieces(
    const std::vector<Piece>& pieces, const Type& type, std::uint64_t offset) {
  Parts all;
  for (Leaf leaf : leaves_of(type)) {
    leaf.offset += offset;
    all.push_back(code_.from_number(code_.slice(pieces, leaf), leaf.bits));
  }
  return all;
}

}  // namespace lowering
