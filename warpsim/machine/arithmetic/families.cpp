#include "machine/arithmetic/families.h"

#include <algorithm>
#include <array>
#include <vector>

namespace warpsim::machine {
namespace {

using namespace arithmetic;

const Opcode* find(Family family, std::string_view name) {
  const auto found = std::ranges::find(family, name, &Opcode::name);
  return found == family.end() ? nullptr : &*found;
}

void decode_by_type(Decoder& decoder) {
  const bool on_floats =
      std::ranges::any_of(decoder.syntax().modifiers, [](auto modifier) {
        const auto type = ptx::type_named(modifier);
        return type && is_float(*type);
      });
  const Opcode* opcode =
      find(on_floats ? float_family() : integer_family(), decoder.opcode());
  if (opcode == nullptr) decoder.unsupported();
  (*opcode)(decoder);
}

// Integers and floats share most opcodes, so their types tell them apart.
std::vector<Opcode> integer_and_float_opcodes() {
  std::vector<Opcode> opcodes;
  for (const Family family : {integer_family(), float_family()}) {
    for (const Opcode& opcode : family) {
      if (find(opcodes, opcode.name) == nullptr) {
        opcodes.push_back({opcode.name, decode_by_type});
      }
    }
  }
  return opcodes;
}

}  // namespace

std::span<const Family> arithmetic_families() {
  // Never freed: a program may launch kernels from its static destructors.
  static const auto* const shared = new auto(integer_and_float_opcodes());
  static const std::array<Family, 8> families{
      *shared,          approximate_family(), bit_family(),   compare_family(),
      convert_family(), carry_family(),       video_family(), library_family()};
  return families;
}

}  // namespace warpsim::machine
