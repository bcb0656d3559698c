// The names and the declarations of what a module holds.
#pragma once

#include "lowering/ir.h"

namespace lowering {

// PTX allows fewer characters than LLVM does.
Text identifier(std::string_view name);
// ".visible ", ".extern " or nothing.
Text linkage_of(const Value& global);
Text declare_variable(const Value& global);
// ".align 4 .b8 name[12]"
Text storage(const Text& name, std::uint64_t size, std::uint64_t alignment);

}  // namespace lowering
