// Reads LLVM IR for 32-bit nvptx, and writes PTX for warpsim. What it cannot
// lower is an error in a compiler's form, on stderr.
#include <cstdio>

#include "lowering/function.h"
#include "lowering/variables.h"

namespace lowering {
namespace {

Text read_all(std::FILE* file) {
  Text text, chunk(1 << 16, '\0');
  while (const std::size_t size =
             std::fread(chunk.data(), 1, chunk.size(), file))
    text.append(chunk, 0, size);
  return text;
}

// `where` is the source line that was in hand if this throws.
Text lower(std::string_view source, Text& where) {
  Module module;
  parse(source, module);
  Places places(module);
  Text text = ".version 8.0\n.target sm_75\n.address_size 32\n\n";
  for (const Value* variable : module.variables)
    text += declare_variable(*variable);
  for (const Function& function : module.functions) {
    FunctionLowering lowering(module, function, places);
    try {
      text += "\n" + lowering.lower();
    } catch (const std::exception&) {
      where = places.describe(lowering.place());
      throw;
    }
  }
  return text + "\n" + places.file_directives();
}

}  // namespace
}  // namespace lowering

int main() {
  lowering::Text where;
  try {
    const lowering::Text ptx =
        lowering::lower(lowering::read_all(stdin), where);
    return std::fwrite(ptx.data(), 1, ptx.size(), stdout) == ptx.size() ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(
        stderr, "%serror: the playground cannot compile %s for the device\n",
        (where.empty() ? where : where + ":1: ").c_str(), error.what());
    return 1;
  }
}
