#include "report/sources.h"

#include <algorithm>

namespace warpsim::report {

const std::string& Sources::text(const std::string& file) {
  const auto [entry, is_new] = texts_.try_emplace(file);
  std::string& text = entry->second;
  if (!is_new) return text;
  text = world_.read_file(file, max_bytes);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

std::string Sources::line(const std::string& file, std::uint32_t wanted) {
  if (wanted == 0) return "";
  std::string_view rest = text(file);
  for (std::uint32_t number = 1; number < wanted; ++number) {
    const std::size_t end = rest.find('\n');
    if (end == std::string_view::npos) return "";
    rest.remove_prefix(end + 1);
  }
  rest = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t")));
  std::string line(rest.substr(0, rest.find_last_not_of(" \t\r") + 1));
  // Control characters would act on the terminal.
  std::ranges::replace_if(
      line, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return line;
}

}  // namespace warpsim::report
