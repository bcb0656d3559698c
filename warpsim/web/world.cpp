#include "web/world.h"

#include <array>

#include "web/imports.h"

namespace warpsim::web {

void PageWorld::print_error(std::string_view text) {
  page_print(2, text.data(), text.size());
}

std::string PageWorld::read_file(const std::string& path,
                                 std::uint64_t most_bytes) {
  const auto found = files_.find(path);
  return found != files_.end() && found->second.size() <= most_bytes
             ? found->second
             : "";
}

std::vector<std::string> PageWorld::source_files() {
  std::vector<std::string> paths;
  for (const auto& [path, text] : files_) paths.push_back(path);
  return paths;
}

// Nothing lives below the far end of the program's stack.
bool PageWorld::is_host_address(std::uint64_t address) {
  return address >= 1 << 20 && address >> 16 < __builtin_wasm_memory_size(0);
}

report::HostStack PageWorld::capture(const machine::HostCall& call) {
  std::vector<const void*> positions(4);
  positions.resize(page_stack(positions.data(), positions.size()));
  return {call.name, positions};
}

std::vector<report::HostFrame> PageWorld::frames(
    const report::HostStack& stack) {
  std::vector<report::HostFrame> found;
  for (const void* position : stack.return_addresses) {
    std::array<char, 1024> file{};
    if (const std::uint32_t line =
            page_line(position, file.data(), file.size()))
      found.push_back({"(host)", file.data(), line});
  }
  return found;
}

}  // namespace warpsim::web
