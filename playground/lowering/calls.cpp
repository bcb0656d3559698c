// Calls of functions and of intrinsics.
#include "lowering/function.h"
#include "lowering/scanner.h"
#include "lowering/variables.h"

namespace lowering {
namespace {

// "llvm.usub.sat.v2i32" gives "usub.sat".
std::string_view bare_name(std::string_view name) {
  name.remove_prefix(name.find('.') + 1);
  if (name.starts_with("nvvm.")) return name;
  for (std::size_t dot = 0; (dot = name.find('.', dot + 1)) != name.npos;) {
    if (name.substr(dot, 3).find_first_of("0123456789") != name.npos)
      return name.substr(0, dot);
  }
  return name;
}

}  // namespace

FunctionLowering::Parts FunctionLowering::lower_call(const Value& call) {
  const Value& callee = *call.operands.back();
  const bool is_direct = callee.kind == Value::Kind::global;
  if (is_direct && callee.name.starts_with("llvm."))
    return lower_intrinsic(call);
  if (call.attributes.has("variadic"))
    throw Unsupported("a call of " + callee.name + ", which takes '...'");

  const auto declare = [&](const Text& name, const Type& type,
                           std::uint64_t alignment) {
    code_.emit(".param", {storage(name, std::max<std::uint64_t>(type.size(), 1),
                                  alignment)});
    return Address{Space::parameter, name};
  };
  code_.line("  {");
  Text arguments;
  for (std::size_t i = 0;
       const Attributes& attributes : call.argument_attributes) {
    const Value& argument = *call.operands[i];
    const Type& type =
        attributes.by_value ? *attributes.by_value : *argument.type;
    const std::uint64_t alignment = type.alignment();
    const Address passed =
        declare("$param" + std::to_string(i), type, alignment);
    if (attributes.by_value) {
      copy(passed, alignment, address(argument),
           std::max<std::uint64_t>(attributes.alignment, 1), type.size());
    } else {
      store(passed, argument, alignment);
    }
    arguments += (i++ > 0 ? ", " : "") + passed.base;
  }
  std::vector<Text> operands{is_direct
                                 ? identifier(callee.name)
                                 : in_register(address(callee), Space::generic),
                             "(" + arguments + ")"};
  const bool returns = call.type->kind != Type::Kind::nothing;
  if (returns)
    operands.insert(
        operands.begin(),
        "(" + declare("$result", *call.type, call.type->alignment()).base +
            ")");
  if (!is_direct) {
    // warpsim holds a call to its real callee, and reads no prototype.
    operands.push_back(code_.new_label());
    code_.line("  " + operands.back() + ": .callprototype _ ();");
  }
  code_.emit("call", operands);
  const Parts result =
      load({Space::parameter, "$result"}, *call.type, call.type->alignment());
  code_.line("  }");
  return result;
}

FunctionLowering::Parts FunctionLowering::lower_intrinsic(const Value& call) {
  const std::string_view name = bare_name(call.operands.back()->name);
  const std::size_t count = call.operands.size() - 1;
  if (name.starts_with("lifetime.") || name.starts_with("invariant.") ||
      name.starts_with("experimental.noalias") ||
      is_one_of(name, {"assume", "donothing", "sideeffect", "prefetch"}))
    return {"0"};
  if (name.starts_with("mem")) {
    lower_memory_intrinsic(call, name.starts_with("memset"));
    return {};
  }
  if (name.starts_with("expect") || name.ends_with(".invariant.group"))
    return parts(*call.operands[0]);
  if (name.ends_with(".with.overflow") &&
      call.operands[0]->type->kind == Type::Kind::integer)
    return overflowing(
        code_, name,
        {numbers(*call.operands[0])[0], numbers(*call.operands[1])[0]});
  if (constexpr std::string_view reads = "nvvm.read.ptx.sreg.";
      name.starts_with(reads)) {
    Text special = "%" + Text(name.substr(reads.size()));
    if (special.starts_with("%lanemask.")) special[special.find('.')] = '_';
    return {code_.integer("mov", 'u', call.type->bits,
                          {special == "%warpsize" ? "WARP_SZ" : special})};
  }
  if (name == "nvvm.barrier.cta.sync.aligned.all") {
    code_.emit("bar.sync", {single(*call.operands[0])});
    return {};
  }
  if (name.ends_with("trap")) {
    code_.emit("trap", {});
    return {};
  }
  if (name.starts_with("nvvm.") || call.type->is_aggregate() ||
      name.starts_with("vector."))
    throw Unsupported("LLVM's intrinsic " + Text(name));
  return for_each_element(call, count, name);
}

}  // namespace lowering
