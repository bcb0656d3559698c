#include "report/words.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "machine/names.h"

namespace warpsim::report {

std::string short_name(std::string_view mangled) {
  std::string outermost;
  int depth = 0;
  for (const char c : machine::demangled(mangled)) {
    if (c == '<' || c == '(' || c == '[') ++depth;
    if (depth == 0) outermost += c;
    if (c == '>' || c == ')' || c == ']') --depth;
  }
  if (outermost.ends_with(" const")) outermost.resize(outermost.size() - 6);
  return outermost.substr(outermost.find_last_of(": ") + 1);
}

bool is_library_function(std::string_view mangled) {
  if (!mangled.starts_with("_Z")) return false;
  // Passes over the marks of a local, nested or const name.
  mangled.remove_prefix(
      std::min(mangled.size(), mangled.find_first_not_of("_ZNK")));
  // Each has an inner namespace, by which it differs from a reader's own.
  const auto is_in = [=](std::string_view outer, std::string_view inner) {
    if (!mangled.starts_with(outer)) return false;
    const std::size_t at =
        mangled.find_first_not_of("0123456789", outer.size());
    return at != mangled.npos && mangled.substr(at).starts_with(inner);
  };
  return is_in("3cub", "CUB_") || is_in("3cub", "_V_") ||
         is_in("6thrust", "THRUST_") || is_in("6thrust", "_V_") ||
         is_in("4cuda", "std") || is_in("4cuda", "__");
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) +
         (count == 1 ? "" : "s");
}

std::string ordinal(unsigned number) {
  constexpr std::array endings = {"th", "st", "nd", "rd"};
  const bool regular = number % 10 > 3 || number / 10 % 10 == 1;
  return std::to_string(number) + endings[regular ? 0 : number % 10];
}

std::string hexadecimal(std::uint64_t number) {
  std::array<char, 16> digits{};
  char* end =
      std::to_chars(digits.data(), digits.data() + digits.size(), number, 16)
          .ptr;
  return "0x" + std::string(digits.data(), end);
}

std::string index_text(Dim3 index) {
  if (index.y == 0 && index.z == 0) return std::to_string(index.x);
  return "(" + std::to_string(index.x) + ", " + std::to_string(index.y) +
         (index.z == 0 ? "" : ", " + std::to_string(index.z)) + ")";
}

std::string extent_text(Dim3 extent) {
  std::string text = std::to_string(extent.x);
  if (extent.y != 1 || extent.z != 1) text += " x " + std::to_string(extent.y);
  if (extent.z != 1) text += " x " + std::to_string(extent.z);
  return text;
}

}  // namespace warpsim::report
