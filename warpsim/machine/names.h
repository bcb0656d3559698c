// Names and instructions as a message should show them.
#pragma once

#include <cxxabi.h>

#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>

namespace warpsim::machine {

// A name that is not mangled comes back as it is.
inline std::string demangled(std::string_view mangled) {
  std::string name(mangled);
  if (!name.starts_with("_Z")) return name;  // "i" would become "int".
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : name;
}

// An instruction's text with each run of white space as one space.
inline std::string on_one_line(std::string_view text) {
  std::string line;
  for (const char c : text) {
    if (c > ' ') {
      line += c;
    } else if (!line.ends_with(' ')) {
      line += ' ';
    }
  }
  return line;
}

}  // namespace warpsim::machine
