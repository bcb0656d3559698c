#include "ptx/types.h"

#include <array>
#include <cstddef>

namespace warpsim::ptx {
namespace {

struct TypeEntry {
  std::string_view name;
  unsigned size;
};

// Both tables are in the order of their enumerations.
constexpr std::array<TypeEntry, 23> types{{
    {"pred", 0},  {"b8", 1},  {"b16", 2},   {"b32", 4},  {"b64", 8},
    {"b128", 16}, {"u8", 1},  {"u16", 2},   {"u32", 4},  {"u64", 8},
    {"u16x2", 4}, {"s8", 1},  {"s16", 2},   {"s32", 4},  {"s64", 8},
    {"s16x2", 4}, {"f16", 2}, {"f16x2", 4}, {"bf16", 2}, {"bf16x2", 4},
    {"tf32", 4},  {"f32", 4}, {"f64", 8},
}};
static_assert(types.size() == static_cast<std::size_t>(Type::f64) + 1);

constexpr std::array<std::string_view, 7> spaces{
    "generic", "global", "shared", "local", "const", "param", "reg"};

}  // namespace

std::optional<Type> type_named(std::string_view name) {
  for (std::size_t i = 0; i < types.size(); ++i) {
    if (types[i].name == name) return static_cast<Type>(i);
  }
  return std::nullopt;
}

std::optional<Space> space_named(std::string_view name) {
  // PTX has no word for the generic space.
  for (std::size_t i = 1; i < spaces.size(); ++i) {
    if (spaces[i] == name) return static_cast<Space>(i);
  }
  return std::nullopt;
}

std::string_view name_of(Type type) {
  return types[static_cast<std::size_t>(type)].name;
}

std::string_view name_of(Space space) {
  return spaces[static_cast<std::size_t>(space)];
}

unsigned size_of(Type type) {
  return types[static_cast<std::size_t>(type)].size;
}

}  // namespace warpsim::ptx
