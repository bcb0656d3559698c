// LLVM's own atomics, which come from std::atomic and the __atomic builtins.
#include "lowering/function.h"

namespace lowering {
namespace {

Text ordering_of(const Value& access) {
  const Attributes& words = access.attributes;
  const bool is_both = words.has("seq_cst") || words.has("acq_rel");
  const bool acquires =
      (is_both || words.has("acquire")) && access.opcode != "store";
  const bool releases =
      (is_both || words.has("release")) && access.opcode != "load";
  return acquires && releases ? ".acq_rel"
         : acquires           ? ".acquire"
         : releases           ? ".release"
                              : ".relaxed";
}

}  // namespace

// The modifiers that say how an access is ordered, after any fence that it
// needs.
Text FunctionLowering::manner_of(const Value& access, Space space) {
  if (space > Space::shared) return "";  // No other thread can change it.
  if ((access.opcode == "load" || access.opcode == "store") &&
      !access.attributes.has("atomic"))
    return access.attributes.has("volatile") ? ".volatile" : "";
  if (access.attributes.has("seq_cst")) code_.emit("fence.sc.sys", {});
  return ordering_of(access) + ".sys";
}

FunctionLowering::Parts FunctionLowering::lower_atomic(
    const Value& instruction) {
  if (instruction.opcode == "fence") {
    code_.emit(instruction.attributes.has("seq_cst") ? "fence.sc.sys"
                                                     : "fence.acq_rel.sys",
               {});
    return {};
  }
  const unsigned bits = instruction.operands[1]->type->bits;
  if (bits != 32 && bits != 64)
    throw Unsupported("an atomic operation on " + std::to_string(bits) +
                      " bits");
  const Text target = "[" + single(*instruction.operands[0]) + "]";
  const Text atom = "atom" + manner_of(instruction, Space::generic);
  Text value = single(*instruction.operands[1]);
  if (instruction.opcode == "cmpxchg") {
    const Text found =
        code_.integer(atom + ".cas", 'b', bits,
                      {target, value, single(*instruction.operands[2])});
    return {found, code_.compare("eq", 'u', bits, found, value)};
  }
  static const std::map<std::string_view, std::pair<const char*, char>> forms{
      {"xchg", {"exch", 'b'}},     {"add", {"add", 'u'}},
      {"sub", {"add", 'u'}},       {"and", {"and", 'b'}},
      {"or", {"or", 'b'}},         {"xor", {"xor", 'b'}},
      {"max", {"max", 's'}},       {"min", {"min", 's'}},
      {"umax", {"max", 'u'}},      {"umin", {"min", 'u'}},
      {"fadd", {"add", 'f'}},      {"fsub", {"add", 'f'}},
      {"uinc_wrap", {"inc", 'u'}}, {"udec_wrap", {"dec", 'u'}}};
  const std::string_view name =
      instruction.attributes.words.at(instruction.attributes.has("volatile"));
  if (!forms.contains(name))
    throw Unsupported("the atomic operation " + Text(name));
  const auto& [operation, letter] = forms.at(name);
  if (name.ends_with("sub"))
    value = code_.integer("neg", letter == 'f' ? 'f' : 's', bits, {value});
  return {code_.integer(atom + "." + operation, letter, bits, {target, value})};
}

}  // namespace lowering
