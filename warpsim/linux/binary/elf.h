// The little of ELF that warpsim reads, in host programs and in cubins.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <vector>

namespace warpsim::on_linux {

// A view of a 64-bit ELF file. Damage is reported as std::runtime_error.
class Elf {
 public:
  static bool recognises(std::string_view bytes);
  explicit Elf(std::string_view bytes);

  // Empty if there is no such section.
  std::string_view section(std::string_view name) const;
  std::string_view symbol_name(uint32_t index) const;
  std::vector<std::string_view> needed_libraries() const;
  // Those that it defines for others, or else that it needs from them.
  std::set<std::string_view> dynamic_symbols(bool defined) const;

 private:
  struct Section {
    std::string_view name, contents;
  };
  std::vector<Section> sections_;
};

}  // namespace warpsim::on_linux
