#include "linux/binary/elf.h"

#include <elf.h>

#include "linux/binary/bytes.h"

namespace warpsim::on_linux {

bool Elf::recognises(std::string_view bytes) {
  return bytes.starts_with(ELFMAG) && bytes.size() > EI_CLASS &&
         bytes[EI_CLASS] == ELFCLASS64;
}

Elf::Elf(std::string_view bytes) {
  const auto file = read_at<Elf64_Ehdr>(bytes, 0);
  if (file.e_shnum == 0) return;
  const auto header = [&](size_t index) {
    return read_at<Elf64_Shdr>(bytes,
                               file.e_shoff + index * sizeof(Elf64_Shdr));
  };
  const auto contents = [&](const Elf64_Shdr& section) {
    // Some of a cubin's own section types take no room in the file either.
    const bool absent =
        section.sh_type == SHT_NOBITS || section.sh_type > SHT_LOPROC;
    return absent ? std::string_view()
                  : slice(bytes, section.sh_offset, section.sh_size);
  };
  const std::string_view names = contents(header(file.e_shstrndx));
  for (size_t i = 0; i < file.e_shnum; ++i) {
    const Elf64_Shdr section = header(i);
    sections_.push_back({string_at(names, section.sh_name), contents(section)});
  }
}

std::string_view Elf::section(std::string_view name) const {
  for (const Section& section : sections_) {
    if (section.name == name) return section.contents;
  }
  return {};
}

std::string_view Elf::symbol_name(uint32_t index) const {
  const auto symbol =
      read_at<Elf64_Sym>(section(".symtab"), index * sizeof(Elf64_Sym));
  return string_at(section(".strtab"), symbol.st_name);
}

std::set<std::string_view> Elf::dynamic_symbols(bool defined) const {
  std::set<std::string_view> names;
  const std::string_view table = section(".dynsym");
  for (size_t at = 0; at < table.size(); at += sizeof(Elf64_Sym)) {
    const auto symbol = read_at<Elf64_Sym>(table, at);
    if ((symbol.st_shndx != SHN_UNDEF) == defined)
      names.insert(string_at(section(".dynstr"), symbol.st_name));
  }
  return names;
}

std::vector<std::string_view> Elf::needed_libraries() const {
  std::vector<std::string_view> needed;
  const std::string_view dynamic = section(".dynamic");
  for (size_t at = 0; at < dynamic.size(); at += sizeof(Elf64_Dyn)) {
    const auto entry = read_at<Elf64_Dyn>(dynamic, at);
    if (entry.d_tag == DT_NEEDED) {
      needed.push_back(string_at(section(".dynstr"), entry.d_un.d_val));
    }
  }
  return needed;
}

}  // namespace warpsim::on_linux
