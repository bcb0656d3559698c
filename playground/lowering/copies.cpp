// memcpy, memmove and memset, which is also how clang copies a structure.
#include <bit>

#include "lowering/function.h"

namespace lowering {
namespace {

constexpr std::uint64_t longest_without_loop = 256;

std::vector<Leaf> words_covering(std::uint64_t size, std::uint64_t alignment) {
  std::vector<Leaf> words;
  for (std::uint64_t at = 0; at < size; at += words.back().size()) {
    const std::uint64_t room =
        std::min({size - at, alignment, std::uint64_t{4}});
    words.push_back({at, 8 * static_cast<unsigned>(std::bit_floor(room))});
  }
  return words;
}

std::uint64_t alignment_of(const Value& call, std::size_t argument) {
  return std::max<std::uint64_t>(call.argument_attributes[argument].alignment,
                                 1);
}

}  // namespace

void FunctionLowering::copy(const Address& to, std::uint64_t to_alignment,
                            const Address& from, std::uint64_t from_alignment,
                            std::uint64_t size) {
  write(to, read(from, words_covering(size, from_alignment), from_alignment),
        to_alignment);
}

// `backwards` is a predicate, or empty.
void FunctionLowering::repeat(
    const Text& size, std::uint64_t step, const Text& backwards,
    const std::function<void(const Text& offset)>& body) {
  const Text done = code_.compute("mov.u32", 32, {"0"});
  const Text again = code_.new_label(), end = code_.new_label();
  code_.line(again + ":");
  code_.emit("@" + code_.compare("ge", 'u', 32, done, size) + " bra", {end});
  const Text next = code_.integer("add", 'u', 32, {done, std::to_string(step)});
  body(backwards.empty()
           ? done
           : code_.select(32, backwards,
                          code_.integer("sub", 'u', 32, {size, next}), done));
  code_.move(done, next, 32);
  code_.emit("bra.uni", {again});
  code_.line(end + ":");
}

void FunctionLowering::lower_memory_intrinsic(const Value& call, bool fills) {
  const Value& size = *call.operands[2];
  const Address to = address(*call.operands[0]);
  const Address from = fills ? to : address(*call.operands[1]);
  const Text filler =
      fills ? code_.integer("mul.lo", 'u', 32,
                            {single(*call.operands[1]), "0x01010101"})
            : "";
  const auto transfer = [&](const Address& target, const Address& source,
                            std::uint64_t bytes) {
    const std::uint64_t alignment = alignment_of(call, 0);
    if (!fills)
      return copy(target, alignment, source, alignment_of(call, 1), bytes);
    std::vector<Piece> all;
    for (const Leaf& word : words_covering(bytes, alignment))
      all.push_back({word, code_.masked(filler, word.bits)});
    write(target, all, alignment);
  };
  const bool is_fixed = size.kind == Value::Kind::number;
  if (is_fixed && size.bits <= longest_without_loop)
    return transfer(to, from, size.bits);

  const std::uint64_t step =
      is_fixed ? std::uint64_t{1} << std::countr_zero(size.bits | 16) : 1;
  const bool may_overlap =
      call.operands.back()->name.starts_with("llvm.memmove");
  const Text backwards =
      may_overlap ? code_.compare("gt", 'u', 32, single(*call.operands[0]),
                                  single(*call.operands[1]))
                  : "";
  const Text target = in_register(to, to.space),
             source = in_register(from, from.space);
  repeat(code_.resized(single(size), size.type->bits, 32), step, backwards,
         [&](const Text& offset) {
           transfer(
               {to.space, code_.integer("add", 's', 32, {target, offset})},
               {from.space, code_.integer("add", 's', 32, {source, offset})},
               step);
         });
}

}  // namespace lowering
